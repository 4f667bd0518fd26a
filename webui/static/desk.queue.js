"use strict";
// The queue by keyboard. A few papers are kept in hand, and answers are sent behind, in order, until each is stored.

(() => {
  const IN_HAND = 4;
  const RETRY_MILLISECONDS = 2000;
  const SAID = { yes: "Yes", no: "No", unsure: "Unsure", these: "Saved", none: "None", "not ours": "Not ours", skip: "Skipped" };

  const part = (id) => document.getElementById(id);
  const shown = () => part("card").querySelector("form");
  const idOf = (card) => card.dataset.paper;
  const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));

  const undoForm = part("undo");
  const undoButton = undoForm.querySelector("button");
  const skippedBefore = new URLSearchParams(location.search).getAll("skip");
  const inHand = [];
  const answered = []; // Each is {card, answer, stored}, oldest first.
  const outbox = [];
  const offeredAgain = [];
  let left = Number(shown()?.dataset.left ?? 0);
  let exhausted = !shown();
  let fetching = false;
  let digits = ""; // The start of a category's number.

  // The server passes over what is judged by itself, but not what is skipped, or is being looked at again.
  const staysInQueue = ({ card, answer }) => answer === "skip" || card.elements.revisiting;

  function show(card) {
    part("card").replaceChildren(...(card ? [card] : []));
    part("waiting").hidden = Boolean(card) || exhausted;
    part("finished").hidden = Boolean(card) || !exhausted;
    part("again").hidden = !skippedBefore.length && !answered.some(staysInQueue);
    if (card && part("card").getBoundingClientRect().top < 0) part("queue").scrollIntoView();
    card?.querySelector("h2").focus({ preventScroll: true });
    report();
  }

  function report() {
    const last = answered.at(-1);
    const reviewed = answered.filter(({ answer }) => answer !== "skip").length;
    part("left").textContent = (shown() || !exhausted ? Math.max(left, 1) : 0).toLocaleString("en");
    part("tally").textContent = `${reviewed ? ` · ${reviewed} reviewed` : ""} · ${outbox.length ? "saving…" : "all saved"}`;
    part("last").textContent = last ? `${SAID[last.answer]}: ${last.card.querySelector("h2").textContent}` : "";
    undoButton.disabled = !last;
  }

  function complain(text) {
    part("trouble").hidden = !text;
    part("trouble").textContent = text;
  }

  async function refill() {
    if (fetching || exhausted || inHand.length >= IN_HAND) return;
    fetching = true;
    const held = () => [shown(), ...inHand].filter(Boolean).map(idOf);
    const passed = answered.filter((each) => !each.stored || staysInQueue(each)).map(({ card }) => idOf(card));
    const skip = new Set([...skippedBefore, ...offeredAgain, ...passed, ...held()]);
    const address = new URL(part("queue").dataset.address, location.href);
    address.pathname += "/ahead";
    try {
      const cards = [...(await desk.html(address, new URLSearchParams([...skip].map((id) => ["skip", id])))).forms];
      const known = new Set([...held(), ...answered.map(({ card }) => idOf(card))]);
      const fresh = cards.filter((card) => !known.has(idOf(card)));
      offeredAgain.push(...cards.map(idOf).filter((id) => known.has(id)));
      if (fresh.length) left = Number(fresh[0].dataset.left) + held().length;
      inHand.push(...fresh.map((card) => document.adoptNode(card)));
      exhausted = !cards.length;
      if (!outbox.length) complain("");
    } catch (error) {
      if (!shown() && !outbox.length) complain(`The next paper could not be fetched. ${error.message}`);
      await pause();
    }
    fetching = false;
    if (shown()) report();
    else show(inHand.shift());
    refill();
  }

  function post(address, body, then) {
    if (outbox.push({ address, body, then }) === 1) deliver();
  }

  async function deliver() {
    while (outbox.length) {
      const { address, body, then } = outbox[0];
      const reply = await fetch(address, { ...desk.posting(body), keepalive: true }).catch(() => null);
      const why = reply?.ok ? "" : ((await reply?.json().catch(() => null))?.error ?? "The site does not answer.");
      if (why && ![400, 404].includes(reply?.status)) {
        const advice = [401, 403].includes(reply?.status) ? "Sign in again in another tab." : why;
        complain(`Not saved yet: ${outbox.length}. ${advice} Keep this page open, and it will go on trying.`);
        await pause();
        if (reply?.status === 403) await renewToken();
        continue;
      }
      outbox.shift();
      complain("");
      if (why) refuse(why, body);
      then?.();
      report();
    }
  }

  // Signing in again gives a new token, which the answers that wait must carry.
  async function renewToken() {
    const page = await desk.html(part("queue").dataset.address).catch(() => null);
    desk.token = page?.querySelector("meta[name=csrf-token]")?.content ?? desk.token;
  }

  // Trying again can't help, so the message stays until the page is left.
  function refuse(why, body) {
    const title = answered.find(({ card }) => idOf(card) === body.get("paper"))?.card.querySelector("h2").textContent;
    const line = Object.assign(document.createElement("p"), { className: "notice error", role: "alert" });
    line.textContent = `Not saved: ${title ?? body.get("paper")}. ${why}`;
    part("trouble").before(line);
  }

  function answer(card, submitter) {
    if (submitter.value === "these" && !card.querySelector(":checked")) {
      card.querySelector("fieldset").scrollIntoView({ block: "nearest" });
      return desk.say(card.querySelector(".desk-answers"), "Tick a category, or answer “None”.", "error");
    }
    const given = { card, answer: submitter.value, stored: false };
    const body = new URLSearchParams(new FormData(card, submitter));
    answered.push(given);
    if (given.answer !== "skip") post(card.getAttribute("action"), body, () => (given.stored = true));
    left -= 1;
    show(inHand.shift());
    refill();
  }

  function undo() {
    const { card, answer } = answered.pop();
    if (answer !== "skip") {
      const body = new URLSearchParams(new FormData(card));
      body.set("answer", answer);
      post(undoForm.getAttribute("action"), body);
    }
    if (shown()) inHand.unshift(shown());
    left += 1;
    show(card);
  }

  part("queue").addEventListener("submit", (event) => {
    if (event.target === shown()) answer(event.target, event.submitter);
    else if (event.target === undoForm && answered.length) undo();
    else return;
    event.preventDefault();
  });

  // The second click of a double click would answer for the next paper.
  part("card").addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.target.matches("textarea, select, input:not([type=checkbox])")) {
      if (event.target.name !== "note" || event.shiftKey || !["Enter", "Escape"].includes(event.key)) return;
      shown().querySelector("h2").focus({ preventScroll: true });
    } else {
      const controls = [...part("queue").querySelectorAll("[data-key]")];
      const typed = /^\d$/.test(event.key) ? digits + event.key : event.key.toLowerCase();
      const control = controls.find((each) => each.dataset.key === typed);
      if (event.key !== "Shift") digits = !control && controls.some((each) => each.dataset.key.startsWith(typed)) ? typed : "";
      if (!control) return;
      if (control.matches("summary")) {
        control.parentElement.open = true;
        shown().elements.note.focus();
      } else if (!event.repeat) control.click(); // A key held down must not answer for papers that nobody saw.
    }
    event.preventDefault();
  });

  addEventListener("beforeunload", (event) => outbox.length && event.preventDefault());
  part("queue").classList.add("desk-keyed");
  refill();
})();
