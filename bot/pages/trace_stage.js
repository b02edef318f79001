// Drawing the picture, the marks and the magnifier, and telling taps from drags and pinches.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const stage = one("#stage");
const magnifier = one("#magnifier");
const LEAST_ZOOM = 0.5;
const MOST_ZOOM = 40;
const MAGNIFIED_SHARE = 0.1; // of the picture's longer side: about one star
const DRAG_AFTER = { mouse: 3, touch: 8 }; // screen pixels

// The picture's pixel at the middle of the stage, and a zoom that is 1 when all of it fits.
const view = { x: 0, y: 0, zoom: 1 };
let hover = null;

const imageInUse = () => pictures.get(work.sheet.picture)?.image;
const shifted = (point, by, times = 1) => ({ x: point.x + by.x * times, y: point.y + by.y * times });
const minus = (a, b) => shifted(a, b, -1);

function stageScale() {
  return view.zoom * Math.min(stage.clientWidth / work.sheet.width, stage.clientHeight / work.sheet.height);
}

function magnifierScale() {
  const span = MAGNIFIED_SHARE * Math.max(work.sheet.width, work.sheet.height);
  return Math.max(magnifier.clientWidth / span, 2 * stageScale());
}

// A spot is a place on the screen, counted from the middle of its element.
const pixelAt = (spot) => shifted(view, spot, 1 / stageScale());

function onStage(pixel) {
  const middle = { x: stage.clientWidth / 2, y: stage.clientHeight / 2 };
  return shifted(middle, minus(pixel, view), stageScale());
}

function spotOf(event) {
  const box = event.currentTarget.getBoundingClientRect();
  return { x: event.clientX - box.left - box.width / 2, y: event.clientY - box.top - box.height / 2 };
}

function starNear(spot, radius) {
  const away = (letter) => distance(pixelOf(letter), pixelAt(spot)) * stageScale();
  return placed().filter((letter) => away(letter) <= radius).sort((a, b) => away(a) - away(b))[0];
}

function lookAt(pixel) {
  const inside = (value, length, room) => {
    const edge = Math.min(room / stageScale(), length) / 2;
    return clamp(value, edge, length - edge);
  };
  view.x = inside(pixel.x, work.sheet.width, stage.clientWidth);
  view.y = inside(pixel.y, work.sheet.height, stage.clientHeight);
}

// What is under the spot stays there.
function zoomBy(factor, spot) {
  const pixel = pixelAt(spot);
  view.zoom = clamp(view.zoom * factor, LEAST_ZOOM, MOST_ZOOM);
  lookAt(shifted(pixel, spot, -1 / stageScale()));
}

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function line(ends, kind) {
  const [from, to] = ends.map((letter) => onStage(pixelOf(letter)));
  return shape("line", { class: kind, x1: from.x, y1: from.y, x2: to.x, y2: to.y });
}

// While linking, the letter sits on its star, where it hides none of the picture's lines.
function starMark(letter, isLinking) {
  const { x, y } = onStage(pixelOf(letter));
  const { size } = work.stars[letter];
  const clearOfStar = y < 30 ? 26 : -16;
  const label = isLinking ? shape("text", { y: 5 }, letter) : shape("text", { y: clearOfStar }, letter + (size ?? "?"));
  const mark = shape("g", { transform: `translate(${x} ${y})` }, shape("circle", { r: 3.5 }), label);
  mark.classList.toggle("lacking", !size);
  mark.classList.toggle("chosen", letter === chosen);
  if (letter === chosen) mark.append(shape("circle", { class: "ring", r: 12 }));
  return mark;
}

function drawStage(ruler, isLinking) {
  lookAt(view);
  const image = imageInUse();
  const picture = one("#picture");
  const corner = onStage({ x: 0, y: 0 });
  picture.hidden = !image;
  if (image && picture.src !== image.src) picture.src = image.src;
  picture.style.left = `${corner.x}px`;
  picture.style.top = `${corner.y}px`;
  picture.style.width = `${work.sheet.width * stageScale()}px`;
  picture.style.height = `${work.sheet.height * stageScale()}px`;
  const lines = work.links.map((link) => line(link.split("–"), "link"));
  if (ruler) lines.push(line(ruler, "ruler"));
  one("#marks").replaceChildren(...lines, ...placed().map((letter) => starMark(letter, isLinking)));
  drawMagnifier();
}

function drawMagnifier() {
  const pen = magnifier.getContext("2d");
  const side = magnifier.width;
  const centre = hover ?? (chosen && pixelOf(chosen));
  pen.resetTransform();
  pen.clearRect(0, 0, side, side);
  if (!centre || !magnifier.clientWidth) return;
  pen.translate(side / 2, side / 2);
  if (imageInUse()) {
    const scale = (magnifierScale() * side) / magnifier.clientWidth;
    const box = [-centre.x, -centre.y, work.sheet.width, work.sheet.height].map((length) => length * scale);
    pen.fillStyle = "#888";
    pen.fillRect(...box);
    pen.drawImage(imageInUse(), ...box);
  }
  // It is easier to see that two circles share a centre than to find the middle of one.
  const sights = new Path2D(`M${-side} 0H${side}M0 ${-side}V${side}`);
  for (const radius of [side * 0.15, side * 0.3, side * 0.45]) {
    sights.moveTo(radius, 0);
    sights.arc(0, 0, radius, 0, 2 * Math.PI);
  }
  for (const [colour, width] of [["#0008", 7], ["#ffd76a", 3]]) {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke(sights);
  }
}

// `begin` is told where a press starts, and returns what to do if it becomes a tap, a drag or a pinch.
function watchPresses(element, begin) {
  const fingers = new Map();
  let press = null;
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    stage.focus({ preventScroll: true }); // which also enters whatever was being typed
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, spotOf(event));
    const pointer = event.pointerType === "mouse" ? "mouse" : "touch";
    if (fingers.size === 1) {
      press = { kind: "tap", start: spotOf(event), pointer, ...begin(spotOf(event), pointer) };
    } else {
      press.cancel();
      press.kind = "pinch";
    }
  });
  element.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = [...fingers.values()];
    fingers.set(event.pointerId, spotOf(event));
    const moved = minus(spotOf(event), press.start);
    if (press.kind === "tap" && Math.hypot(moved.x, moved.y) > DRAG_AFTER[press.pointer]) press.kind = "drag";
    if (press.kind === "drag") press.drag(moved);
    if (fingers.size === 2) press.pinch?.(before, [...fingers.values()]);
  });
  element.addEventListener("pointerup", (event) => {
    if (!fingers.delete(event.pointerId)) return;
    if (press.kind === "tap") press.tap();
    if (press.kind === "drag") press.drop();
  });
  element.addEventListener("pointercancel", (event) => {
    if (fingers.delete(event.pointerId)) press.cancel();
  });
}

function pinch(before, after) {
  const middle = ([a, b]) => shifted(a, minus(b, a), 0.5);
  zoomBy(distance(...after) / distance(...before) || 1, middle(before));
  lookAt(pixelAt(minus(middle(before), middle(after))));
}
