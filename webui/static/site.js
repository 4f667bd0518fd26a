// Every page works without this file. It adds suggestions, keys and tidier menus.
"use strict";

(() => {
  const TYPING_PAUSE = 120;

  function element(tag, text, attributes = {}) {
    const made = document.createElement(tag);
    made.textContent = text;
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  }

  function suggestIn(input) {
    const list = element("ul", "", { id: "suggestions", class: "suggestions", role: "listbox", "aria-label": "Suggestions" });
    let offered = [], chosen = -1, timer, asking;
    input.after(list);
    input.setAttribute("role", "combobox");
    input.setAttribute("aria-autocomplete", "list");
    input.setAttribute("aria-controls", list.id);

    function option({ kind, label, context, count }, place) {
      const item = element("li", "", { id: `suggestion-${place}`, role: "option" });
      const about = [kind === "cluster" ? `Cluster in ${context}` : context, count?.toLocaleString("en")];
      item.append(element("span", label), element("small", about.filter(Boolean).join(" · ")));
      return item;
    }

    function offer(completions) {
      offered = completions;
      list.replaceChildren(...offered.map(option));
      list.hidden = !offered.length;
      input.setAttribute("aria-expanded", !list.hidden);
      choose(-1);
    }

    function choose(place) {
      chosen = place;
      [...list.children].forEach((item, each) => item.setAttribute("aria-selected", each === place));
      if (place < 0) input.removeAttribute("aria-activedescendant");
      else input.setAttribute("aria-activedescendant", list.children[place].id);
    }

    function close() {
      clearTimeout(timer);
      asking?.abort();
      offer([]);
    }

    function follow({ parameter, setting }) {
      close();
      if (parameter !== "q") return location.assign(`${input.form.action}?${new URLSearchParams({ [parameter]: setting })}`);
      input.value = setting;
      input.form.requestSubmit();
    }

    async function ask() {
      asking = new AbortController();
      try {
        const reply = await fetch(`${input.dataset.suggest}?${new URLSearchParams({ q: input.value })}`, asking);
        offer((await reply.json()).completions ?? []);
      } catch {
        // Overtaken by the next letter, or the site is away: the box works without suggestions.
      }
    }

    input.addEventListener("input", () => {
      clearTimeout(timer);
      asking?.abort();
      choose(-1);
      timer = setTimeout(ask, TYPING_PAUSE);
    });
    input.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], places = offered.length + 1;
      if (!offered.length || event.isComposing) return;
      if (step) choose(((chosen + 1 + step + places) % places) - 1);
      else if (event.key === "Escape") close();
      else if (event.key === "Enter" && chosen >= 0) follow(offered[chosen]);
      else return;
      event.preventDefault();
    });
    input.addEventListener("blur", close);
    list.addEventListener("mousedown", (event) => event.preventDefault());
    list.addEventListener("click", ({ target }) => {
      const place = [...list.children].indexOf(target.closest("li"));
      if (place >= 0) follow(offered[place]);
    });
    close();
  }

  function closeMenus(but) {
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (!menu.contains(but)) menu.open = false;
    }
  }

  // A facet that was opened or folded stays so from one search to the next.
  function remember(facet) {
    const key = `facet:${facet.dataset.facet}`, state = sessionStorage.getItem(key);
    if (state && !facet.querySelector("[aria-current]")) facet.open = state === "open";
    facet.firstElementChild.addEventListener("click", () => sessionStorage.setItem(key, facet.open ? "folded" : "open"));
  }

  // A facet that is slow to count comes as a link, which opening it follows.
  function fillOnOpening(link) {
    const facet = link.closest("[data-facet]");
    facet.addEventListener("toggle", async () => {
      const reply = await fetch(link.href);
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      const choices = page.querySelectorAll(`[data-facet="${facet.dataset.facet}"] > :not(summary)`);
      if (reply.ok) link.parentElement.replaceWith(...(choices.length ? choices : [element("p", "None is named.")]));
    }, { once: true });
  }

  const box = document.querySelector("[data-suggest]");
  if (box) suggestIn(box);

  document.addEventListener("click", ({ target }) => closeMenus(target));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      event.target.closest(".menu")?.firstElementChild.focus();
      closeMenus(null);
    } else if (event.key === "/" && box && !event.ctrlKey && !event.metaKey && !event.target.closest("input, textarea, select")) {
      event.preventDefault();
      box.select();
      box.focus();
    }
  });
  if (matchMedia("(max-width: 46rem)").matches) document.querySelector("[data-fold-on-phones]")?.removeAttribute("open");
  document.querySelectorAll("[data-on-opening]").forEach(fillOnOpening);
  document.querySelectorAll("[data-facet]").forEach(remember);
})();
