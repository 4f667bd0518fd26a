<?xml version="1.0" encoding="utf-8"?>
{% from "macros.html" import title_of %}
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>{{ site.title }}: {{ ([search.q] + results.chips|map(attribute="label")|list)|select|join(", ")|truncate(200) or "new papers" }}</title>
  <id>{{ id }}</id>
  <link rel="self" href="{{ id }}"/>
  <link rel="alternate" type="text/html" href="{{ absolute(search_url(search, sort='added')) }}"/>
  <updated>{{ updated }}</updated>
  <author><name>{{ site.title }}</name></author>
  {% for hit in results.hits %}
  <entry>
    <id>{{ entry_id(hit.paper.id) }}</id>
    <title>{{ "Retracted: " if hit.paper.retracted }}{{ title_of(hit.paper) }}</title>
    <link href="{{ absolute(paper_url(hit.paper.id)) }}"/>
    {% for name, _, address in links_out(hit.paper) %}
    <link rel="related" title="{{ name }}" href="{{ address }}"/>
    {% endfor %}
    <updated>{{ hit.added }}</updated>
    {% for author in hit.paper.authors[:20] %}
    <author><name>{{ author|full_name }}</name></author>
    {% endfor %}
    {% for labels in hit.categories.values() %}{% for label in labels %}
    <category term="{{ label['name'] }}"/>
    {% endfor %}{% endfor %}
    <summary>{{ [[hit.paper.journal, hit.paper.year]|select|join(" "), hit.paper.abstract]|select|join(". ") }}</summary>
  </entry>
  {% endfor %}
</feed>
