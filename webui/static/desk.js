"use strict";
// Every form works without this. With it, a refusal shows in place and loses no typing, and long jobs show progress.

const desk = {
  OFFLINE: "The site did not answer. Check your connection, and try again.",
  TOO_LARGE: "That is more than the site takes at once. Send it in parts, or many files as one zip.",

  token: document.querySelector("meta[name=csrf-token]")?.content,

  posting: (body) => ({ method: "POST", body, headers: { Accept: "application/json", "X-CSRF-Token": desk.token } }),

  parse: (html) => new DOMParser().parseFromString(html, "text/html"),

  async html(address, body) {
    const reply = await fetch(address, body ? desk.posting(body) : {});
    if (!reply.ok) throw new Error((await reply.json().catch(() => ({}))).error ?? desk.OFFLINE);
    return desk.parse(await reply.text());
  },

  say(place, text, kind) {
    let line = place.querySelector(":scope > .desk-said");
    if (!line) place.append((line = document.createElement("p")));
    line.className = `desk-said notice ${kind}`;
    line.setAttribute("role", kind === "error" ? "alert" : "status");
    line.textContent = text;
  },

  send(form, submitter) {
    const request = new XMLHttpRequest(); // Unlike fetch, it reports an upload's progress.
    const data = new FormData(form, submitter);
    const hasFiles = form.enctype === "multipart/form-data";
    form.setAttribute("aria-busy", "true");
    form.querySelector(":scope > .desk-said")?.remove();
    request.open("POST", form.getAttribute("action"));
    request.setRequestHeader("Accept", "application/json");
    if (hasFiles) {
      request.upload.onprogress = ({ loaded, total }) =>
        desk.say(form, loaded < total ? `Uploading: ${Math.floor((100 * loaded) / total)}%` : "Reading…", "");
    }
    request.onloadend = () => {
      const isJson = request.getResponseHeader("Content-Type")?.includes("json");
      const reply = isJson ? JSON.parse(request.responseText) : {};
      if (reply.next) return desk.go(reply.next);
      form.removeAttribute("aria-busy");
      if (request.status !== 200) return desk.say(form, request.status === 413 ? desk.TOO_LARGE : (reply.error ?? desk.OFFLINE), "error");
      document.querySelector("main").replaceWith(desk.parse(request.responseText).querySelector("main"));
      scrollTo(0, 0);
    };
    request.send(hasFiles ? data : new URLSearchParams(data));
  },

  go(address) {
    const [page, anchor] = new URL(address, location.href).href.split("#");
    if (page !== location.href.split("#")[0]) return location.assign(address);
    if (!anchor) scrollTo(0, 0); // The message is at the top.
    location.reload();
  },

  async follow(id) {
    while (document.getElementById(id)?.hasAttribute("data-follow")) {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      const fresh = (await desk.html(location.href).catch(() => null))?.getElementById(id);
      const shown = document.getElementById(id);
      if (fresh && fresh.outerHTML !== shown.outerHTML) shown.replaceWith(fresh);
    }
  },

  async load(place) {
    const page = await desk.html(place.dataset.load).catch(() => null);
    if (page) place.replaceChildren(...page.body.childNodes);
  },

  async countHits(field) {
    const typed = field.value;
    const place = field.form.querySelector(".desk-hits");
    const found = await desk.html(field.dataset.hits, new URLSearchParams({ [field.name]: typed })).then(
      (page) => page.body.childNodes,
      (error) => [error.message],
    );
    if (field.value === typed) place.replaceChildren(...found);
  },

  boxesOf: (form) => [...form.elements].filter((each) => each.matches(".desk-pick")),

  showTicked(place) {
    const boxes = desk.boxesOf(document.getElementById(place.dataset.ticked));
    const ticked = boxes.filter((box) => box.checked).length;
    if (!place.firstChild) {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "link" });
      button.addEventListener("click", () => {
        const all = !boxes.every((box) => box.checked);
        for (const box of boxes) box.checked = all;
        desk.showTicked(place);
      });
      place.append(document.createElement("span"), " ", button);
    }
    place.firstChild.textContent = `${ticked} ticked.`;
    place.lastChild.textContent = ticked === boxes.length ? "Untick all" : "Tick this page";
  },
};

document.addEventListener("submit", (event) => {
  if (!event.target.hasAttribute("data-send")) return;
  event.preventDefault();
  if (!event.target.hasAttribute("aria-busy")) desk.send(event.target, event.submitter);
});

// The browser's Back button brings a page back as it was left.
addEventListener("pageshow", () => document.querySelectorAll("form[aria-busy]").forEach((form) => form.removeAttribute("aria-busy")));

document.addEventListener("input", ({ target }) => {
  if (target.dataset.hits) {
    clearTimeout(desk.typing);
    desk.typing = setTimeout(desk.countHits, 250, target);
  }
  if (target.matches(".desk-pick")) document.querySelectorAll("[data-ticked]").forEach(desk.showTicked);
});

// A file dropped beside the zone would otherwise replace the page, so the whole page is the zone.
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    const form = document.querySelector(".desk-drop");
    if (!form || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("desk-over", name === "dragover");
    if (name !== "drop") return;
    form.elements.file.files = event.dataTransfer.files;
    form.scrollIntoView({ block: "nearest" });
    form.requestSubmit();
  });
}

document.querySelectorAll("[data-follow]").forEach((part) => desk.follow(part.id));
document.querySelectorAll("[data-load]").forEach(desk.load);
document.querySelectorAll("[data-ticked]").forEach(desk.showTicked);
