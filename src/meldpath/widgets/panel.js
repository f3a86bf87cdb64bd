// Shows the HTML that Python draws, and tells Python which control was used. It holds no rules.

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

// The nearest button in the direction of an arrow key.
function neighbour(body, from, [right, down]) {
  const [x, y] = centre(from);
  let best = null;
  let least = Infinity;
  for (const button of body.querySelectorAll("button")) {
    const [toX, toY] = centre(button);
    const ahead = (toX - x) * right + (toY - y) * down;
    const aside = Math.abs((toX - x) * down + (toY - y) * right);
    const distance = ahead + 3 * aside; // Straight ahead beats nearer but to one side.
    if (ahead > 4 && distance < least) {
      best = button;
      least = distance;
    }
  }
  return best;
}

// Scrolls a pane, and never the page, until something that Python has marked in it can be seen.
function reveal(pane) {
  const frame = pane.getBoundingClientRect();
  const boxes = [...pane.querySelectorAll("[data-watch]")].map((e) => e.getBoundingClientRect());
  const isInside = (box) =>
    box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
  if (boxes.length === 0 || boxes.some(isInside)) return;
  pane.scrollBy(boxes[0].x - frame.x - frame.width / 3, boxes[0].y - frame.y - frame.height / 3);
}

function render({ model, el }) {
  const body = document.createElement("div");
  const status = document.createElement("p");
  status.setAttribute("role", "status");
  el.className += " meldpath mathjax_ignore tex2jax_ignore";
  el.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab would take the arrow keys and Enter.
  el.append(status, body);

  const draw = () => {
    const controls = () => [...body.querySelectorAll("[data-action]")];
    const place = controls().indexOf(el.getRootNode().activeElement);
    const key = controls()[place]?.dataset;
    const scrolled = [...body.querySelectorAll(".scrolls")].map((p) => [p.scrollLeft, p.scrollTop]);
    body.innerHTML = model.get("_html");
    body.querySelectorAll(".scrolls").forEach((pane, i) => {
      pane.scrollTo(...(scrolled[i] ?? [0, 0]));
      reveal(pane);
    });
    status.textContent = model.get("message");
    if (place < 0) return;
    const same = (c) => c.dataset.action === key.action && c.dataset.value === key.value;
    (controls().find(same) ?? controls()[place] ?? controls()[0]).focus({ preventScroll: true });
  };
  // The mouse acts as it goes down: a button that is redrawn before the release gets no click.
  const press = (event) => {
    const button = event.target.closest("button");
    if (button && event.button === 0) model.send({ ...button.dataset });
  };
  body.addEventListener("mousedown", press);
  body.addEventListener("click", (event) => event.detail === 0 && press(event)); // By a key.
  body.addEventListener("keydown", (event) => {
    const control = event.target;
    if (control.matches("input")) {
      if (event.key === "Enter") model.send({ action: control.dataset.action, value: control.value });
    } else if (event.key in STEPS) {
      event.preventDefault();
      neighbour(body, control, STEPS[event.key])?.focus();
    }
  });
  model.on("change:_html", draw);
  model.on("change:message", () => (status.textContent = model.get("message")));
  draw();
}

export default { render };
