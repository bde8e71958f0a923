// Keeps the page in step with the server, and remembers which character this player has picked.

import { card, element, logStep, map, orderRow } from "./draw.js";

const RETRY_MS = 1000;
const RETRY_WHEN_REFUSED_MS = 5000;
const SILENCE_MS = 25000; // The server sends a beat every ten seconds.
const CARD_FORMS = ["large", "", "crowded", "crowded packed"];
const ME = "gmconsole.me";

const byId = (id) => document.getElementById(id);
const television = matchMedia("(min-width: 900px) and (min-aspect-ratio: 4/3)");
const openSheets = new Set();
const lastDrawn = new Map();
let data = null;
let me = "";
let source = null;
let timer = 0;

function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

// Only a part whose data has changed is replaced, so a screen reader keeps its place in the others.
function fill(id, from, make) {
  const key = JSON.stringify([from, data.language]);
  if (lastDrawn.get(id) === key) return;
  lastDrawn.set(id, key);
  const focused = byId(id).contains(document.activeElement) && document.activeElement.dataset.key;
  byId(id).replaceChildren(...make());
  const again = [...byId(id).querySelectorAll("summary")].find((it) => it.dataset.key === focused);
  if (again) again.focus({ preventScroll: true });
}

function cardOf(member, heading) {
  const remember = (isOpen) => (isOpen ? openSheets.add(member.name) : openSheets.delete(member.name));
  return card(member, data.words, heading, openSheets.has(member.name), remember);
}

function showCall(mine) {
  const call = mine && mine.acts ? "yourTurn" : mine && mine.next ? "youAreNext" : "";
  if (call && call !== byId("banner").className && navigator.vibrate) navigator.vibrate(120);
  byId("banner").className = call;
  say("call", data.words[call] || "");
}

function showParty({ party }) {
  const mine = party.find((member) => member.name === me);
  const others = party.filter((member) => member !== mine);
  const names = party.map((member) => member.name);
  fill("me", names, () => [new Option(data.words.nobody, ""), ...names.map((name) => new Option(name, name))]);
  byId("me").value = mine ? me : "";
  byId("picker").hidden = !party.length;
  fill("mine", mine, () => (mine ? [cardOf(mine, "h2")] : []));
  fill("party", others, () => others.map((member) => cardOf(member, "h3")));
  byId("party-section").hidden = !others.length;
  showCall(mine);
  fitCards();
}

// Nobody scrolls a television, so the cards take the largest form in which they all fit.
function fitCards() {
  const cards = byId("party");
  for (const form of television.matches && !openSheets.size ? CARD_FORMS : [""]) {
    cards.className = form;
    if (cards.scrollHeight <= cards.clientHeight) break;
  }
}

function showOrder({ order }) {
  const list = byId("order");
  const nobody = () => [element("li", "fallen", data.words.empty)];
  fill("order", order, () => (order.length ? order.map((row) => orderRow(row, data.words)) : nobody()));
  const acting = list.querySelector(".acts");
  if (acting) list.scrollTop = acting.offsetTop - list.clientHeight / 3;
}

function show() {
  const { words, fight } = data;
  document.documentElement.lang = data.language;
  for (const node of document.querySelectorAll("[data-word]")) {
    if (node.textContent !== words[node.dataset.word]) node.textContent = words[node.dataset.word];
  }
  document.title = (fight && fight.title) || words.page;
  say("title", document.title);
  say("moment", fight ? fight.moment : "");
  say("notice", data.notice);
  byId("fight").hidden = !fight;
  if (!fight) return;
  say("turn", fight.turn);
  say("next", fight.next);
  byId("banner").hidden = !fight.turn;
  byId("then").hidden = !fight.next;
  byId("map-section").hidden = !fight.map;
  byId("fight").classList.toggle("with-map", Boolean(fight.map));
  fill("map", fight.map, () => (fight.map ? [map(fight.map)] : []));
  fill("log", fight.log, () => fight.log.map(logStep));
  showParty(fight);
  showOrder(fight);
}

// What a screen reader hears: the steps that are new since the last view.
function announce(before, now) {
  if (!before || !now) return;
  const older = JSON.stringify(before.log.slice(0, 2));
  const known = now.log.findIndex((_, place) => JSON.stringify(now.log.slice(place, place + 2)) === older);
  const lines = now.log.slice(0, known < 0 ? 1 : known).reverse().flat();
  const text = lines.map((line) => line.spans.map(([part]) => part).join("")).join(". ");
  if (text) byId("spoken").replaceChildren(element("span", "", text));
}

function connectIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(connect, milliseconds);
}

function disconnect() {
  clearTimeout(timer);
  if (source) source.close();
  source = null;
}

// An EventSource does not give the reason for a refusal, so ask for the same address again.
async function explainRefusal() {
  const request = new AbortController();
  const answer = await fetch("events", { signal: request.signal }).catch(() => null);
  if (answer && answer.status === 503) say("notice", await answer.text());
  request.abort();
}

function connect() {
  disconnect();
  source = new EventSource("events");
  connectIn(SILENCE_MS);
  source.addEventListener("beat", () => connectIn(SILENCE_MS));
  source.onmessage = (event) => {
    const before = data && data.fight;
    data = JSON.parse(event.data);
    show();
    announce(before, data.fight);
  };
  source.onerror = () => {
    const refused = source.readyState === EventSource.CLOSED;
    disconnect();
    if (data) say("notice", data.words.offline);
    if (refused) explainRefusal();
    connectIn(refused ? RETRY_WHEN_REFUSED_MS : RETRY_MS);
  };
}

try {
  me = localStorage.getItem(ME) || "";
  byId("me").addEventListener("change", (event) => localStorage.setItem(ME, event.target.value));
} catch {
  // A browser that blocks storage forgets the choice when the page is loaded again.
}
byId("me").addEventListener("change", (event) => {
  me = event.target.value;
  show();
});
// A phone that sleeps gives up its place, and catches up as it wakes.
document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
addEventListener("online", connect);
addEventListener("resize", () => data && show());
connect();
