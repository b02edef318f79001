const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const slider = one("#slider");
const follow = one("#follow");
const lastRound = Number(slider.max);
const rounds = all(".round");
const state = { round: lastRound, seat: "", star: "" };

// Text always goes in as text nodes, so a name can never become markup.
function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.flat());
  return element;
}

const rowOf = (round, seat) => rounds[round].querySelector(`[data-seat="${seat}"]`);
const bidderIn = (round, seat) => rowOf(round, seat).cells[0].textContent;
const seatOf = (element) => element.closest("[data-seat]").dataset.seat;

// Each element shows from its round until the next one's.
function inTurn(changes) {
  return changes.map(([from, element], index) => {
    const until = changes[index + 1]?.[0] ?? lastRound + 1;
    element.dataset.spells = JSON.stringify([[from, until - 1]]);
    return element;
  });
}

function stake(seat, name, words, owns) {
  const button = html("bdi", "name", name);
  button.dataset.seat = seat;
  makeFollower(button);
  return html("span", owns ? "stake owns" : "stake", button, ` ${words}`);
}

function stakesAfter([round, , stakes]) {
  const each = stakes.map(([seat, sparks, fate]) => {
    const name = one(`.card[data-seat="${seat}"] b .stack`).cloneNode(true);
    return stake(seat, name, fate ? `${sparks} (${fate})` : sparks, fate === "owner");
  });
  return [round, html("p", "", each)];
}

function bidsIn([round, bids, stakes]) {
  const placed = Object.entries(bids).map(([seat, sparks]) => stake(seat, bidderIn(round, seat), `+${sparks}`));
  const tied = stakes.filter(([, , fate]) => fate === "tied out").map(([seat]) => stake(seat, bidderIn(round, seat), ""));
  const tie = tied.length ? html("small", "", "Tied out: ", tied) : "";
  const item = html("li", "", html("span", "stake muted", `Round ${round}`), placed, tie);
  item.dataset.round = round;
  return item;
}

function noStakes(round) {
  if (round) return `No stakes up to round ${round}.`;
  return lastRound ? "No stakes at the start." : "No stakes.";
}

function showStar() {
  for (const star of all(".star")) star.setAttribute("aria-pressed", star.dataset.star === state.star);
  if (!state.star) {
    one("#star").replaceChildren("Tap a star for its stakes, or a name to follow that player.");
    return;
  }
  const turns = turnsOf[state.star];
  const firstBid = turns[0]?.[0] ?? lastRound + 1;
  const untilThen = Array.from({ length: firstBid }, (_, round) => [round, html("p", "", noStakes(round))]);
  one("#star").replaceChildren(
    html("h3", "", one(".star[aria-pressed=true]").getAttribute("aria-label")),
    html("div", "stack", inTurn([...untilThen, ...turns.map(stakesAfter)])),
    html("ol", "", turns.filter(([round]) => round > 0).map(bidsIn)),
  );
}

function followedRow(round) {
  const row = rowOf(round, state.seat).cloneNode(true);
  const bidder = bidderIn(round, state.seat);
  if (bidder !== follow.selectedOptions[0].textContent) row.cells[1].append(html("small", "", `played by ${bidder}`));
  row.cells[0].replaceChildren(round ? `Round ${round}` : "Start");
  return row;
}

function showFollowedRounds() {
  const heading = html("tr", "", ["Round", "Bids", "Stars", "Sparks"].map((title) => html("th", "", title)));
  const rows = rounds.map((_, round) => followedRow(round));
  rows.forEach((row, round) => { row.dataset.round = round; });
  one("#followed").replaceChildren(html("h3", "", follow.selectedOptions[0].textContent), html("table", "bids", heading, rows.slice(1)));
}

// Right under the sky, so that a phone shows the player's stars, bids and sparks at once.
function showCaption() {
  const [name, , facts] = one(`.card[data-seat="${state.seat}"]`).cloneNode(true).children;
  const rows = inTurn(rounds.map((_, round) => [round, followedRow(round)]));
  facts.prepend(name);
  one("#caption").replaceChildren(facts, html("table", "bids", html("tbody", "stack", rows)));
}

function showFollowed() {
  const isFollowing = state.seat !== "";
  follow.value = state.seat;
  follow.dataset.seat = state.seat;
  document.body.classList.toggle("following", isFollowing);
  one("#caption").hidden = !isFollowing;
  one("#followed").hidden = !isFollowing || !lastRound;
  if (isFollowing) {
    showCaption();
    showFollowedRounds();
  }
  for (const line of all("[data-about]")) {
    line.classList.toggle("aside", isFollowing && !line.dataset.about.split(" ").includes(state.seat));
  }
  for (const element of all(":is(#replay, #stakes) [data-seat]")) {
    const isFollowed = isFollowing && element.dataset.seat === state.seat;
    element.classList.toggle("followed", isFollowed);
    element.classList.toggle("aside", isFollowing && !isFollowed);
  }
  for (const button of all(".card, #replay .name")) button.setAttribute("aria-pressed", seatOf(button) === state.seat);
}

// It changes only what is visible, and never the size of anything.
function showRound() {
  const { round } = state;
  slider.value = round;
  one("#round").textContent = round ? `Round ${round} of ${lastRound}` : "The start";
  one("#previous").setAttribute("aria-disabled", round === 0);
  one("#next").setAttribute("aria-disabled", round === lastRound);
  for (const element of all("[data-spells]")) {
    const spells = JSON.parse(element.dataset.spells);
    element.classList.toggle("off", !spells.some(([first, last]) => first <= round && round <= last));
  }
  for (const row of all("[data-round]")) {
    row.classList.toggle("current", Number(row.dataset.round) === round);
    row.classList.toggle("to-come", Number(row.dataset.round) > round);
  }
  for (const line of all(".now")) line.setAttribute("transform", `translate(${round * line.dataset.step})`);
}

// A control is never rebuilt or disabled by its own press, so the keyboard's focus stays where it was.
function show(changes) {
  Object.assign(state, changes);
  if ("star" in changes) showStar();
  if ("star" in changes || "seat" in changes) showFollowed();
  showRound();
}

function remember() {
  try {
    history.replaceState(state, "");
  } catch {
    // Some previews forbid it. Back then returns to the last round.
  }
}

function choose(changes) {
  show(changes);
  remember();
}

function makeButton(element, press) {
  element.setAttribute("role", "button");
  element.setAttribute("tabindex", 0);
  element.onclick = press;
  element.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press();
  };
}

function makeFollower(element) {
  makeButton(element, () => {
    const seat = seatOf(element);
    if (!element.closest("#replay")) {
      choose({ seat, round: lastRound });
      one("#replay").scrollIntoView();
      return;
    }
    const top = element.getBoundingClientRect().top;
    choose({ seat: state.seat === seat ? "" : seat });
    scrollBy(0, element.getBoundingClientRect().top - top); // what opens above must not move it from under the finger
  });
}

one("#rounds")?.replaceChildren(...inTurn([...rounds.entries()]));
for (const text of all("[data-texts]")) {
  const wordings = JSON.parse(text.dataset.texts).map(([from, words]) => [from, html("bdi", "", words)]);
  text.replaceChildren(...inTurn(wordings));
}
all(".card, .name").forEach(makeFollower);
for (const element of all(".star")) {
  const { star } = element.dataset;
  makeButton(element, () => {
    choose({ star: state.star === star ? "" : star });
    if (one("#star").getBoundingClientRect().top > innerHeight * 0.8) one("#replay").scrollIntoView();
  });
}
one("#previous").onclick = () => choose({ round: Math.max(0, state.round - 1) });
one("#next").onclick = () => choose({ round: Math.min(lastRound, state.round + 1) });
slider.oninput = () => show({ round: Number(slider.value) });
slider.onchange = remember;
follow.onchange = () => choose({ seat: follow.value });
addEventListener("hashchange", remember);
addEventListener("pageshow", () => show(state));

// A newer report may have been saved over the one whose state is remembered.
const remembered = history.state;
const stillFits = remembered?.round <= lastRound && remembered.seat < all(".card").length && (!remembered.star || remembered.star in turnsOf);
one("#controls").hidden = false;
one("#star").hidden = false;
show(stillFits ? remembered : state);
