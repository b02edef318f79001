// The five steps: what each says, and what a tap, a button or a key does in it.
const STEPS = all("[data-step]").map((button) => button.dataset.step);
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const RULEBOOK = { ends: ["A", "V"], length: "23.75", unit: "cm" };
const GRAB_WITHIN = { mouse: 12, touch: 18 }; // screen pixels
const CHOOSE_WITHIN = 40; // where a tap can only mean a star

let step = "picture";
let previous = null; // the star before the chosen one, in a chain
let liningUp = null; // the pixels tapped so far
let ruler = null; // the two stars in the scale's form

const HINTS = {
  picture() {
    if (liningUp) return `To line up the map, tap the centre of ${farthestPair()[liningUp.length]} in the picture.`;
    if (imageInUse()) return "You can change the picture, and keep your stars.";
    return "Start with a picture of the map. To edit a map that you have, load its file.";
  },
  stars() {
    const [next] = unplaced();
    if (chosen && !work.stars[chosen].size) return `What size is ${chosen}? That is how many players can own it.`;
    if (!placed().length) return "Tap the centre of star A. Pinch, scroll or press + to zoom in.";
    if (next) return `Tap the centre of star ${next}, or press Next if there are no more. Drag a star to move it.`;
    if (unsized().length) return `Tap ${unsized()[0]}, which has no size yet.`;
    return "All 26 stars are placed. Tap or drag one to change it, or press Next.";
  },
  links() {
    if (chosen) return `Tap a star that ${chosen} links to, and go on from there. To start elsewhere, end the chain.`;
    return "Tap one star after another, along the lines that join them. Press Next when all are linked.";
  },
  scale() {
    if (!hasScale() || !ruler) return "One known distance sets the scale. Without it, distances are in pixels.";
    const ends = work.known?.ends ?? ruler;
    return `The scale is set: ${ends.join(" to ")} is ${lengthOf(ends)} ${work.unit}. Press Next.`;
  },
  save() {
    if (!canBeSaved()) return `Before you save, go back to Stars. A map needs at least ${FEWEST_STARS}, each with a size.`;
    const summary = `${count(placed().length, "star")} and ${count(work.links.length, "link")}`;
    return `${summary}. Save the file, then send it with /host map in Discord.`;
  },
};

const TAPS = {
  picture(spot) {
    if (!liningUp) return;
    const pixels = [...liningUp, pixelAt(spot)];
    if (pixels.length < 2) {
      liningUp = pixels;
      return;
    }
    lineUp(farthestPair(), pixels);
    goTo("stars");
    return "Lined up. If the marks miss their stars, line them up again under Picture.";
  },
  stars(spot, pointer) {
    chosen = starNear(spot, GRAB_WITHIN[pointer]) ?? addStar(pixelAt(spot));
  },
  links(spot) {
    const star = starNear(spot, CHOOSE_WITHIN);
    if (!star || star === chosen) return choose(null);
    if (chosen) addLink(chosen, star);
    previous = chosen;
    chosen = star;
  },
  scale(spot) {
    const star = starNear(spot, CHOOSE_WITHIN);
    if (!star) return;
    if (chosen && star !== chosen) ruler = [chosen, star];
    choose(chosen ? null : star);
    return chosen ? `From ${star} to which star? Tap it.` : `Type the distance from ${ruler.join(" to ")}, and press Set.`;
  },
  save() {},
};

function choose(letter) {
  chosen = letter;
  previous = null;
}

function goTo(next) {
  step = next;
  liningUp = null;
  ruler = null;
  choose(null);
}

function fit() {
  view.zoom = 1;
}

// Every change goes through here, so each can be undone and is kept. It may return something to say.
function act(change, before = snapshot()) {
  try {
    const notice = change();
    recordStepFrom(before);
    show(notice);
  } catch (error) {
    restore(before);
    refuse(error);
  }
}

function refuse(error) {
  if (!(error instanceof Refusal)) throw error;
  one("#say").textContent = error.message;
  one("#say").className = "refusal";
  one("main").scrollTop = 0;
}

function retrace(from, to) {
  travel(from, to);
  previous = liningUp = ruler = null;
  show();
}

const draw = () => drawStage(ruler, step === "links");

function offer(selector, letters, value) {
  one(selector).replaceChildren(...letters.map((letter) => new Option(letter)));
  one(selector).value = value ?? "";
}

function show(notice) {
  const isBegun = Boolean(work.sheet.picture) || placed().length > 0;
  const hasRulebookStars = RULEBOOK.ends.every((letter) => letter in work.stars);
  if (!isBegun) step = "picture";
  if (step === "scale") ruler ??= work.known?.ends ?? (hasRulebookStars ? RULEBOOK.ends : farthestPair());
  hover = null;
  document.body.dataset.at = step;
  one("#say").textContent = notice ?? HINTS[step]();
  one("#say").className = "";
  one("#welcome").hidden = isBegun;
  one("#unkept").hidden = keepWork(step);
  one("#marks").style.opacity = liningUp ? 0 : 1;
  for (const section of all("[data-for]")) section.hidden = section.dataset.for !== step;
  showProgress(isBegun);
  showFields();
  const enabled = {
    "#undo": steps.past.length,
    "#redo": steps.future.length,
    "#zoom-in, #zoom-out, #fit, #clear": isBegun,
    "#next": isBegun && step !== "save",
    "#line-up": imageInUse() && farthestPair(),
    "#star, #end-chain": chosen,
    "#unlink": previous,
    "#reach-form > *, #reach, #scale-form > *": farthestPair(),
    "#rulebook": hasRulebookStars,
    "#save": canBeSaved(),
  };
  for (const [selector, isEnabled] of Object.entries(enabled)) {
    for (const control of all(selector)) control.disabled = !isEnabled;
  }
  one("#choose-picture").classList.toggle("primary", !imageInUse());
  draw();
}

function showProgress(isBegun) {
  const progress = {
    picture: imageInUse() ? "✓" : "none",
    stars: unsized().length ? `${unsized().length} unsized` : `${placed().length} placed`,
    links: count(work.links.length, "link"),
    scale: hasScale() ? "✓" : "not set",
    save: canBeSaved() && !unlinked().length ? "ready" : "not yet",
  };
  for (const button of all("[data-step]")) {
    button.setAttribute("aria-current", button.dataset.step === step);
    button.disabled = !isBegun && button.dataset.step !== "picture";
    button.lastElementChild.textContent = isBegun ? progress[button.dataset.step] : "";
  }
  const item = (text) => Object.assign(document.createElement("li"), { textContent: text });
  one("#missing").replaceChildren(...whatIsMissing().map(item));
}

function showFields() {
  for (const button of all("[data-size]")) {
    button.setAttribute("aria-pressed", Number(button.dataset.size) === work.stars[chosen]?.size);
  }
  offer("#letter", LETTERS, chosen);
  const listed = chosen ?? placed()[0];
  offer("#reach-of", placed(), listed);
  one("#reach").value = reachOf(listed).map((letter) => `${letter} `).join("");
  one("#unlink").textContent = previous ? `Unlink ${linkOf(previous, chosen)}` : "Unlink";
  offer("#from", placed(), ruler?.[0]);
  offer("#to", placed(), ruler?.[1]);
  one("#length").value = ruler && hasScale() ? lengthOf(ruler) : "";
  one("#unit").value = hasScale() ? work.unit : RULEBOOK.unit;
  one("#name").value = work.name;
}

function askToLineUp() {
  goTo("picture");
  liningUp = [];
}

async function takePicture(file) {
  const id = `${Date.now()} ${file.size}`;
  const sheet = await readPicture(id, file);
  await keepPictures(id);
  act(() => {
    const old = work.sheet;
    const hasSameShape = old.picture && Math.abs(old.height / old.width - sheet.height / sheet.width) < 0.005;
    work.sheet = { ...old, ...sheet, pixel: (old.pixel * old.width) / sheet.width };
    fit();
    goTo("stars");
    if (!placed().length) work.sheet = { ...blankWork().sheet, ...sheet };
    else if (hasSameShape) return "Your stars are kept. For a new map, press Start again under Picture.";
    else if (farthestPair()) askToLineUp();
  });
}

async function takeMap(file) {
  const map = await readMap(file);
  act(() => {
    Object.assign(work, map);
    centreSheetOnStars();
    fit();
    goTo("stars");
    if (imageInUse() && farthestPair()) askToLineUp();
  });
}

function take(file, otherwise) {
  if (!file) return;
  let taker = otherwise;
  if (file.type.startsWith("image/")) taker = takePicture;
  if (/\.(json|csv|tsv|xlsx)$/i.test(file.name)) taker = takeMap;
  taker(file).catch(refuse);
}

function startAgain() {
  const { picture, width, height } = work.sheet;
  work = blankWork();
  Object.assign(work.sheet, { picture, width, height });
  goTo("stars");
  return "All stars are gone, and Undo brings them back. Tap the centre of star A.";
}

function nudge(arrow, pixels) {
  moveStar(chosen, shifted(pixelOf(chosen), ARROWS[arrow], pixels));
}

function setSize(size) {
  work.stars[chosen].size = Number(size);
}

function removeChosen() {
  removeStar(chosen);
  choose(null);
}

function enterReach() {
  const letter = one("#reach-of").value;
  const dropped = setReach(letter, one("#reach").value);
  const said = `${letter} reaches ${reachOf(letter).join(" ") || "no star"}.`;
  return dropped.length ? `${said} It is no longer linked to ${dropped.join(" ")}.` : said;
}

function enterScale() {
  setScale([one("#from").value, one("#to").value], one("#length").value, one("#unit").value);
}

function zoomButton(factor) {
  zoomBy(factor, { x: 0, y: 0 });
  if (chosen) lookAt(pixelOf(chosen));
}

// A drag shows as it goes, and is one step when it ends.
function dragOf(letter, scale) {
  const before = snapshot();
  const start = pixelOf(letter);
  return {
    drag(moved) {
      choose(letter);
      hover = null;
      moveStar(letter, shifted(start, moved, 1 / scale));
      draw();
    },
    drop: () => act(() => `Moved ${letter}.`, before),
    cancel() {
      restore(before);
      draw();
    },
  };
}

function pan() {
  const start = { ...view };
  return {
    drag(moved) {
      lookAt(shifted(start, moved, -1 / stageScale()));
      draw();
    },
    drop() {},
    cancel() {},
  };
}

watchPresses(stage, (spot, pointer) => {
  const held = step === "stars" && starNear(spot, GRAB_WITHIN[pointer]);
  return {
    ...(held ? dragOf(held, stageScale()) : pan()),
    tap: () => act(() => TAPS[step](spot, pointer)),
    pinch(before, after) {
      pinch(before, after);
      draw();
    },
  };
});
watchPresses(magnifier, (spot) => {
  if (!chosen) return { ...pan(), tap() {} };
  return {
    ...dragOf(chosen, -magnifierScale()), // the picture slides under the sights
    tap: () => act(() => moveStar(chosen, shifted(pixelOf(chosen), spot, 1 / magnifierScale()))),
  };
});
stage.addEventListener("pointermove", (event) => {
  if (event.pointerType !== "mouse" || event.buttons) return;
  hover = pixelAt(spotOf(event));
  drawMagnifier();
});
stage.addEventListener("pointerleave", () => {
  hover = null;
  drawMagnifier();
});
stage.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomBy(1.01 ** -clamp(event.deltaY, -25, 25), spotOf(event));
  draw();
}, { passive: false });
new ResizeObserver(draw).observe(stage);

function on(type, selector, change) {
  for (const control of all(selector)) {
    control.addEventListener(type, (event) => {
      event.preventDefault();
      act(() => change(control));
    });
  }
}

on("click", "[data-step]", (button) => goTo(button.dataset.step));
on("click", "#next", () => goTo(STEPS[STEPS.indexOf(step) + 1]));
on("click", "#zoom-in", () => zoomButton(2));
on("click", "#zoom-out", () => zoomButton(0.5));
on("click", "#fit", fit);
on("click", "#line-up", askToLineUp);
on("click", "#clear", startAgain);
on("click", "[data-size]", (button) => setSize(button.dataset.size));
on("click", "[data-arrow]", (button) => nudge(button.dataset.arrow, 1));
on("click", "#remove", removeChosen);
on("change", "#letter", ({ value }) => {
  const notice = value in work.stars ? `${chosen} and ${value} have traded letters.` : undefined;
  renameStar(chosen, value);
  choose(value);
  stage.focus(); // or the arrow keys would go on changing the letter
  return notice;
});
on("click", "#end-chain", () => choose(null));
on("click", "#unlink", () => {
  removeLink(previous, chosen);
  choose(null);
});
on("change", "#reach-of", ({ value }) => choose(value));
// Set and Enter keep the focus in the field, so that a phone's keyboard stays up and the reach is entered only once.
one("#set-reach").onmousedown = (event) => event.preventDefault();
one("#reach").onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  one("#set-reach").click();
};
on("change", "#reach", enterReach);
on("click", "#set-reach", () => {
  const said = enterReach();
  choose(placed().find((letter) => letter > one("#reach-of").value) ?? null);
  one("#reach").focus();
  return chosen ? `${said} Now type the reach of ${chosen}.` : `${said} That was the last star.`;
});
on("click", "#rulebook", () => {
  setScale(RULEBOOK.ends, RULEBOOK.length, RULEBOOK.unit);
  ruler = null;
});
on("change", "#from, #to", () => {
  ruler = [one("#from").value, one("#to").value];
});
on("change", "#length", enterScale);
one("#unit").onchange = () => one("#length").value && act(enterScale);
on("submit", "#scale-form", enterScale);
on("change", "#name", ({ value }) => {
  work.name = value.trim() || blankWork().name;
});
on("click", "#save", () => {
  download();
  return "Saved to your downloads. In Discord, type /host map and attach it as the file. The bot then checks it.";
});
one("#undo").onclick = () => retrace(steps.past, steps.future);
one("#redo").onclick = () => retrace(steps.future, steps.past);

for (const [kind, taker] of [["picture", takePicture], ["map", takeMap]]) {
  const input = one(`#${kind}-file`);
  one(`#choose-${kind}`).onclick = () => input.click();
  input.onchange = () => {
    take(input.files[0], taker);
    input.value = ""; // so that the same file can be chosen again
  };
}
one("#paste").onclick = () => copiedPicture().then(takePicture).catch(refuse);
addEventListener("paste", (event) => {
  const [file] = event.clipboardData.files;
  if (event.target.matches("input") && event.clipboardData.getData("text")) return;
  if (file) take(file, takePicture);
  else refuse(new Refusal("What you pasted is not a picture. Copy the picture itself, and not its address."));
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const [file] = event.dataTransfer.files;
  if (file) take(file, takePicture);
  else refuse(new Refusal("What you dropped is not a file. Save the picture first, or copy and paste it."));
});
addEventListener("keydown", (event) => {
  if (event.target.matches("input, select")) return;
  const { key, shiftKey } = event;
  const shortcut = event.ctrlKey || event.metaKey ? key.toLowerCase() : null;
  const isOnStar = chosen && step === "stars" && !shortcut && !event.altKey;
  if (shortcut === "y" || (shortcut === "z" && shiftKey)) retrace(steps.future, steps.past);
  else if (shortcut === "z") retrace(steps.past, steps.future);
  else if (key === "Escape") act(() => goTo(step));
  else if (isOnStar && key in ARROWS) act(() => nudge(key, shiftKey ? 10 : 1));
  else if (isOnStar && SIZES.includes(Number(key))) act(() => setSize(key));
  else if (isOnStar && ["Delete", "Backspace"].includes(key)) act(removeChosen);
  else return;
  event.preventDefault();
});

async function start() {
  const kept = keptWork();
  if (kept) {
    restore(kept);
    step = kept.step;
    steps.past = kept.past;
  }
  await fetchKeptPictures();
  try {
    const sheet = given.picture && (await readPicture(GIVEN_PICTURE));
    if (sheet && !work.sheet.picture) {
      Object.assign(work.sheet, sheet);
      step = "stars";
    }
    if (work.sheet.picture && !imageInUse()) {
      step = "picture";
      throw new Refusal("Your stars are kept, but this browser had no room for the picture. Choose it again.");
    }
    show();
  } catch (error) {
    show();
    refuse(error);
  }
  document.body.inert = false;
}

start();
