// Shows the HTML that Python draws, and tells Python which control was used. It holds no rules.

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PATIENCE = 1500; // Milliseconds, for Python to say that it has heard.
const SILENT =
  "Python does not answer. If a cell is running, wait for it. " +
  "If none is, this widget has stopped: in the Run menu, choose Run All Cells.";

function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

// The element with the least finite distance, which is measured from its centre.
function nearest(elements, distance) {
  let best = null;
  let least = Infinity;
  for (const element of elements) {
    const far = distance(...centre(element));
    if (far < least) [best, least] = [element, far];
  }
  return best;
}

// The next button in the direction of an arrow key.
function neighbour(body, from, [right, down]) {
  const [x, y] = centre(from);
  return nearest(body.querySelectorAll("button"), (toX, toY) => {
    const ahead = (toX - x) * right + (toY - y) * down;
    const aside = Math.abs((toX - x) * down + (toY - y) * right);
    return ahead > 4 ? ahead + 3 * aside : Infinity; // Straight ahead beats nearer but to one side.
  });
}

// After a redrawing: the same control as before, or else the one of its sort that is now nearest.
function successor(body, { action, value }, [x, y]) {
  const controls = [...body.querySelectorAll("[data-action]")];
  const alike = controls.filter((control) => control.dataset.action === action);
  const same = alike.filter((control) => control.dataset.value === value);
  const choices = [same, alike, controls].find((some) => some.length > 0);
  return nearest(choices, (toX, toY) => Math.hypot(toX - x, toY - y));
}

// Scrolls a pane, and never the page, until something that Python has marked in it can be seen.
function reveal(pane) {
  const frame = pane.getBoundingClientRect();
  const boxes = [...pane.querySelectorAll("[data-watch]")].map((e) => e.getBoundingClientRect());
  const isAcross = (box) => frame.left <= box.left && box.right <= frame.right;
  const isDown = (box) => frame.top <= box.top && box.bottom <= frame.bottom;
  if (boxes.length === 0 || boxes.some((box) => isAcross(box) && isDown(box))) return;
  pane.scrollBy(boxes[0].x - frame.x - frame.width / 3, boxes[0].y - frame.y - frame.height / 3);
}

// Replaces the HTML, and keeps the focus and the scrolling where they were.
function redraw(body, html) {
  const focused = body.querySelector("[data-action]:focus");
  const place = focused && centre(focused);
  const scrolled = [...body.querySelectorAll(".scrolls")].map((p) => [p.scrollLeft, p.scrollTop]);
  body.innerHTML = html;
  const panes = body.querySelectorAll(".scrolls");
  panes.forEach((pane, i) => pane.scrollTo(...(scrolled[i] ?? [0, 0])));
  if (focused) successor(body, focused.dataset, place).focus({ preventScroll: true });
  panes.forEach(reveal);
}

function onKey(event, body, send) {
  const control = event.target;
  const runsCell = event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey);
  const leaves = runsCell || event.key === "Escape";
  if (leaves) (body.closest("[tabindex]") ?? document.body).focus({ preventScroll: true });
  if (leaves || event.ctrlKey || event.metaKey || event.altKey) return; // These are the notebook's.

  event.stopPropagation(); // Or the notebook would act on the arrows, Enter and the letters too.
  if (control.matches("input")) {
    if (event.key === "Enter") send({ action: control.dataset.action, value: control.value });
  } else if (control.matches("button") && event.key in STEPS) {
    event.preventDefault();
    neighbour(body, control, STEPS[event.key])?.focus();
  }
}

function render({ model, el }) {
  const body = document.createElement("div");
  const [status, silent] = ["status", "alert"].map((role) => {
    const paragraph = document.createElement("p");
    paragraph.setAttribute("role", role);
    return paragraph;
  });
  el.classList.add("meldpath", "mathjax_ignore", "tex2jax_ignore");
  el.append(silent, status, body);

  // Nothing tells a widget that its kernel was restarted. It finds out by getting no answer.
  let alarm = null;
  const send = (request) => {
    alarm ??= setTimeout(() => (silent.textContent = SILENT), PATIENCE);
    model.send(request);
  };
  model.on("msg:custom", () => {
    clearTimeout(alarm);
    alarm = null;
    silent.textContent = "";
  });
  el.addEventListener("pointerenter", () => send({ action: "greet" }));

  // The mouse acts as it goes down: a button that is redrawn before the release gets no click.
  const press = (event) => {
    const button = event.target.closest("button");
    if (button && event.button === 0) send({ ...button.dataset });
  };
  body.addEventListener("mousedown", press);
  body.addEventListener("click", (event) => event.detail === 0 && press(event)); // By a key.
  body.addEventListener("keydown", (event) => onKey(event, body, send));

  const draw = () => redraw(body, model.get("_html"));
  const say = () => (status.textContent = model.get("message"));
  model.on("change:_html", draw);
  model.on("change:message", say);
  draw();
  say();
}

export default { render };
