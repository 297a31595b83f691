// The input reaches the page only as text nodes.
const $ = id => document.getElementById(id);
const { title, steps, words } = JSON.parse($("data").textContent);

// Only this many tokens and rows are drawn on each side of the current one.
const REACH = 250;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

let open = [], active = [];
const changed = (old, { front = [], from = 0, to = 0, back = [] }) => [...front, ...old.slice(from, to), ...back];
for (const step of steps) {
  step.open = open = step.open ? changed(open, step.open) : open;
  step.active = active = step.active ? changed(active, step.active) : active;
}

// The tree, as links between node numbers. 0 is no node and 1 is the document.
const nodes = [];
const node = id => nodes[id] ??= { parent: 0, first: 0, last: 0, previous: 0, next: 0, label: 0 };
const LABEL = -1;

function join(parent, left, right) {
  if (left) node(left).next = right; else node(parent).first = right;
  if (right) node(right).previous = left; else node(parent).last = left;
}

// apply makes a change, and returns the one that undoes it.
function apply([id, parent, value]) {
  const n = node(id);
  if (parent === LABEL) {
    const undo = [id, LABEL, n.label];
    n.label = value;
    return undo;
  }
  const undo = [id, n.parent, n.next];
  if (n.parent) join(n.parent, n.previous, n.next);
  n.parent = parent;
  n.previous = n.next = 0;
  if (parent) {
    join(parent, value ? node(value).previous : node(parent).last, id);
    join(parent, id, value);
  }
  return undo;
}

const undos = []; // one list for each step that is applied

function go(target) {
  target = Math.max(1, Math.min(steps.length, target));
  while (undos.length < target) undos.push((steps[undos.length].changes ?? []).map(apply));
  while (undos.length > target) undos.pop().reverse().forEach(apply);
  const step = steps[target - 1];
  drawControls(target);
  drawSource(target - 1);
  drawStep(step);
  const fresh = new Set(step.changes?.map(([id]) => id));
  drawTree(step, fresh);
  drawState(step, fresh);
}

const nextError = () => steps.findIndex((step, i) => i >= undos.length && step.errors) + 1;

function drawControls(number) {
  $("slider").value = number;
  $("count").textContent = `${number} / ${steps.length}`;
  $("first").ariaDisabled = $("back").ariaDisabled = number === 1;
  $("last").ariaDisabled = $("next").ariaDisabled = number === steps.length;
  $("error").ariaDisabled = !nextError();
}

function reveal(pane, element) {
  const margin = Math.min(48, pane.clientHeight / 4);
  const lowest = element.offsetTop + element.offsetHeight + margin - pane.clientHeight;
  pane.scrollTop = Math.min(Math.max(pane.scrollTop, lowest), element.offsetTop - margin);
}

function drawSource(index) {
  const from = Math.max(0, index - index % REACH - REACH);
  const spans = steps.slice(from, from + 3 * REACH).map((step, i) => {
    const span = make("span", "", step.states.map(([source]) => words[source]).join(""));
    span.classList.toggle("markup", words[step.kind] !== "text");
    span.classList.toggle("faulty", Boolean(step.errors));
    span.classList.toggle("current", from + i === index);
    span.classList.toggle("end", from + i === steps.length - 1);
    span.onclick = () => getSelection().isCollapsed && go(from + i + 1);
    return span;
  });
  $("source").replaceChildren(from ? "…" : "", ...spans, from + spans.length < steps.length ? "…" : "");
  reveal($("source"), spans[index - from]);
}

function visible(source) {
  const shown = [...source.slice(0, 60)].slice(0, 28).join("");
  return shown.replace(/ /g, "␣").replace(/\r\n?|\n/g, "↵").replace(/\t/g, "⇥") + (shown === source ? "" : "…");
}

const withTags = text => text.split(/(<[^\s"<>]+>)/).map((part, i) => i % 2 ? make("code", "", part) : part);

function drawStep({ at, kind, token, states, notes, errors = [] }) {
  $("token").replaceChildren(words[kind], make("code", "", words[token]), make("small", "", ` line ${at[0]}, column ${at[1]}`));
  $("states").replaceChildren(...states.slice(0, REACH).map(([source, state], i) =>
    make("li", "", make("code", "", i ? visible(words[source]) : "starts in"), make("span", "", words[state]))));
  if (states.length > REACH) $("states").append(make("li", "", `and ${states.length - REACH} more`));
  $("notes").replaceChildren(
    ...notes.flatMap(([rules, text], i) => [
      make("dt", "", rules === notes[i - 1]?.[0] ? "" : words[rules]), make("dd", "", ...withTags(words[text]))]),
    ...errors.slice(0, REACH).flatMap(([code, message]) => [
      make("dt", "error", "parse error"), make("dd", "error", ...withTags(words[message]), make("small", "", words[code]))]));
}

function drawNode(tag, id, classes) {
  const [kind, name] = words[node(id).label].split("\0");
  return make(tag, `node ${kind} ${classes}`, name);
}

// depthOf returns -1 for a node that is not in the document.
function depthOf(id) {
  let depth = 0;
  for (; id > 1; id = node(id).parent) depth++;
  return id ? depth : -1;
}

// rowsAround lists the nodes near one in tree order, each with its depth.
function rowsAround(id) {
  let depth = depthOf(id);
  for (let i = 0; i < REACH && id !== 1; i++) {
    if (node(id).previous) {
      for (id = node(id).previous; node(id).last; id = node(id).last) depth++;
    } else {
      id = node(id).parent;
      depth--;
    }
  }
  const rows = [];
  while (id && rows.length < 2 * REACH) {
    rows.push([id, depth]);
    if (node(id).first) {
      id = node(id).first;
      depth++;
    } else {
      for (; id && !node(id).next; id = node(id).parent) depth--;
      id = node(id).next;
    }
  }
  return { rows, more: id !== 0 };
}

function drawTree(step, fresh) {
  const candidates = [[...fresh].at(-1), step.open.at(-1), steps.at(-2)?.open.at(-1)];
  const focus = candidates.find(id => id && depthOf(id) >= 0) ?? 1;
  const { rows, more } = rowsAround(focus);
  const margin = Math.min(...rows.map(([, depth]) => depth));
  const drawn = rows.map(([id, depth]) => {
    const [, , detail, origin] = words[node(id).label].split("\0");
    const classes = `${step.open.includes(id) ? "open" : ""} ${fresh.has(id) && id > 1 ? "changed" : ""}`;
    const row = make("div", "row", drawNode("span", id, classes));
    if (detail) row.append(make("span", "detail", detail));
    if (origin) row.append(make("span", "origin", origin));
    row.style.setProperty("--depth", depth - margin);
    return row;
  });
  $("tree").replaceChildren(rows[0][0] === 1 ? "" : "⋮", ...drawn, more ? "⋮" : "");
  const row = drawn[rows.findIndex(([id]) => id === focus)];
  reveal($("tree"), row);
  $("tree").scrollLeft = row.firstChild.offsetLeft - $("tree").clientWidth * 0.6;
}

function drawState({ mode, open, depth, active, more }, fresh) {
  const openness = id => open.includes(id) ? "open" : depth > open.length ? "" : "closed";
  const entry = id => drawNode("li", id, `${openness(id)} ${fresh.has(id) ? "changed" : ""}`);
  const aside = text => make("li", "node other", text);
  $("mode").textContent = words[mode];
  $("open").replaceChildren(...depth > open.length ? [aside(`${depth - open.length} more`)] : [], ...open.map(entry));
  $("active").replaceChildren(...more ? [aside("…")] : [], ...active.map(id => id ? entry(id) : aside("marker")));
}

const moves = {
  first: () => go(1),
  back: () => go(undos.length - 1),
  next: () => go(undos.length + 1),
  last: () => go(steps.length),
  error: () => go(nextError() || undos.length),
};
for (const [id, move] of Object.entries(moves)) $(id).onclick = move;
const keys = { Home: moves.first, ArrowLeft: moves.back, ArrowRight: moves.next, End: moves.last, e: moves.error, E: moves.error };
onkeydown = event => {
  if (keys[event.key] && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    keys[event.key]();
  }
};
$("slider").max = steps.length;
$("slider").oninput = () => go($("slider").valueAsNumber);
$("title").textContent = title;
document.title = `${title} · namu explain`;
onhashchange = () => go(parseInt(location.hash.slice(1)) || 1);
onhashchange();
