// The parts of the page, made from the server's data. Text only ever becomes text nodes, never markup.

const SVG = "http://www.w3.org/2000/svg";
const MOST_CELLS = 20;

function filled(node, children) {
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export function element(tag, classes, ...children) {
  const node = document.createElement(tag);
  if (classes) node.className = classes;
  return filled(node, children);
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return filled(node, children);
}

function picture(node, label) {
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", label);
  return node;
}

function classes(...names) {
  return names.filter(Boolean).join(" ");
}

export function orderRow(row, words) {
  const when = row.acts ? words.now : row.next ? words.next : "";
  const item = element(
    "li",
    classes(row.side, row.acts && "acts", row.next && "next", !row.up && "fallen"),
    element("span", "name", row.token && element("span", "token", row.token), row.name),
    " ",
    when && element("span", "when", when),
    " ",
    element("span", `health ${row.tone}`, row.health),
    " ",
    row.conditions && element("span", "conditions", row.conditions),
  );
  if (row.acts) item.setAttribute("aria-current", "true");
  return item;
}

export function logStep(lines) {
  // A row breaks neither inside "34 → 14" nor before a dot.
  const part = ([text, style]) => element("span", style, text.replace(" → ", "\u00a0→\u00a0").replace(" ·", "\u00a0·"));
  const line = ({ kind, spans }) => element("p", kind, spans.map(part));
  return element("li", "", lines.map(line));
}

function circles(size, filledNow, before = filledNow) {
  const state = (place) => (place < before ? "filled" : place < filledNow ? "filled latest" : "");
  return element("span", "circles", Array.from({ length: size }, (_, place) => element("i", state(place))));
}

// A tier of points is a step of the pyramid, which damage fills from the left.
function step(tier, width) {
  const node = element("span", "step");
  node.style.setProperty("--width", `${100 * width}%`);
  node.style.setProperty("--filled", `${(100 * tier.filled) / tier.size}%`);
  return node;
}

function pyramid(member) {
  const count = member.tiers.length;
  const rows = member.tiers.map((tier, place) =>
    element(
      "div",
      classes("tier", tier.filled && "reached", place >= count - 2 ? "danger" : "warning"),
      element("span", "threshold", tier.threshold),
      member.circles ? circles(tier.size, tier.filled, tier.before) : step(tier, (count - place) / count),
      element("span", "stage", tier.name, " ", element("b", "", tier.penalty)),
    ),
  );
  const spoken = member.tiers.filter((tier) => tier.filled).map((tier) => `${tier.name} ${tier.filled}/${tier.size}`);
  const limit = member.limit && element("p", "limit", member.limit);
  const node = element("div", classes("pyramid", !member.circles && "points"), rows.reverse(), limit);
  return picture(node, spoken.join(", ") || member.health);
}

function bar(member) {
  const node = element("div", `bar ${member.tone}`);
  node.style.setProperty("--filled", `${member.vigour}%`);
  return node;
}

function track({ name, size, filled: count, good }) {
  const node = element("p", `track ${good ? "good" : "danger"}`, circles(size, count), element("span", "", name));
  return picture(node, `${name} ${count}/${size}`);
}

function sheetGroup(group) {
  const entry = ([label, value]) => element("div", "", element("dt", "", label), element("dd", "", value));
  return [group.name && element("h4", "", group.name), element("dl", "", group.lines.map(entry))];
}

export function card(member, words, heading, isOpen, onToggle) {
  const sheet = element("details", "", element("summary", "", words.sheet), member.sheet.flatMap(sheetGroup));
  sheet.open = isOpen;
  sheet.firstChild.dataset.key = member.name;
  sheet.firstChild.addEventListener("click", () => onToggle(!sheet.open));
  return element(
    "article",
    classes("card", member.acts && "acts"),
    element(
      "div",
      "top",
      element(heading, "name", member.name),
      element("p", `health ${member.tone}`, member.health, " ", element("b", "", member.gauge)),
    ),
    !member.circles && bar(member),
    member.conditions && element("p", "conditions", member.conditions),
    member.tracks.map(track),
    member.tiers.length > 1 && pyramid(member),
    sheet,
  );
}

// The first cell and the number of cells along one axis: everyone if they fit, else those around the focus.
function span(places, focus, axis, least) {
  const numbers = places.map((place) => place.at[axis]);
  const low = Math.min(...numbers) - 1;
  const size = Math.max(...numbers) + 2 - low;
  if (size > MOST_CELLS) {
    return [Math.max(low, Math.min(low + size - MOST_CELLS, focus.at[axis] - MOST_CELLS / 2)), MOST_CELLS];
  }
  return size < least ? [low - Math.floor((least - size) / 2), least] : [low, size];
}

export function map({ places, ground }) {
  const focus = places.find((place) => place.acts) || places.find((place) => place.side === "party") || places[0];
  const [left, columns] = span(places, focus, 0, 9);
  const [top, rows] = span(places, focus, 1, 6);
  const across = Array.from({ length: columns }, (_, index) => left + index);
  const down = Array.from({ length: rows }, (_, index) => top + index);
  const lines = [
    ...[...across, left + columns].map((x) => `M${x} ${top}v${rows}`),
    ...[...down, top + rows].map((y) => `M${left} ${y}h${columns}`),
  ];
  const inside = ({ at: [x, y] }) => across.includes(x) && down.includes(y);
  const at = (x, y, names, ...parts) =>
    shape("g", { class: names, transform: `translate(${x + 0.5} ${y + 0.5}) scale(0.025)` }, parts);
  const title = (thing) => shape("title", {}, thing.name);
  const node = shape(
    "svg",
    { viewBox: `${left - 0.8} ${top - 0.7} ${columns + 0.9} ${rows + 0.8}` },
    shape("path", { class: "grid", d: lines.join("") }),
    across.map((x) => at(x, top - 0.85, "ruler", shape("text", {}, x))),
    down.map((y) => at(left - 0.9, y, "ruler", shape("text", {}, y))),
    ground.filter(inside).map((it) => at(...it.at, "thing", title(it), shape("path", { d: "M0-8l8 8-8 8-8-8z" }))),
    places.filter(inside).map((it) => {
      const names = classes("piece", it.side, !it.up && "fallen", it.token.length > 2 && "long");
      const ring = it.acts && shape("rect", { class: "ring", x: -20, y: -20, width: 40, height: 40, rx: 4 });
      return at(...it.at, names, title(it), ring, shape("circle", { r: 17 }), shape("text", {}, it.token));
    }),
  );
  return picture(node, [...places, ...ground].map((it) => `${it.name} ${it.at.join(",")}`).join("; "));
}
