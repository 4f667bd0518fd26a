"""Reading a page as a person would: its words, and its links by their words."""

from lxml import html


class Page:
    def __init__(self, client, url, status=200):
        reply = client.get(url, follow_redirects=True)
        assert reply.status_code == status, reply.text
        self.client, self.url, self.root = client, reply.request.full_path.rstrip("?"), html.fromstring(reply.text)
        self.text = words(self.root.find(".//main"))

    def part(self, name):
        """The first element of a class."""
        return self.root.find_class(name)[0]

    def links(self, within):
        return {words(link): link.get("href") for part in self.root.find_class(within) for link in part.iter("a")}

    def follow(self, start, within="results"):
        url = next(url for text, url in self.links(within).items() if text.startswith(start))
        return Page(self.client, url)

    @property
    def total(self):
        return count_in(words(self.root.get_element_by_id("total")).split()[0])


def words(element):
    return " ".join(element.text_content().split())


def count_in(text):
    """The number that a link's words end with."""
    return int(text.split()[-1].replace(",", ""))
