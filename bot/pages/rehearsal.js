"use strict";
const POLL_MILLISECONDS = 500;
const MARGIN = 4;
const PAGE_SHARE = 0.85; // of the feed's height, so that no button is stepped over
const DOUBLE_CLICK = { milliseconds: 500, pixels: 20 };
const NAMES = { stars: "When Stars Align", saturn: "Saturn" };
const LOST = "That got no answer. Check the latest posts before you send it again.";
const byId = (id) => document.getElementById(id);
const feed = byId("feed");
const line = byId("line");

const drawn = new Map(); // each post's article and HTML, by id
let shown = null; // the last state
let read = new Map(); // the same, before the latest news began
let isFollowing = true; // until the reader scrolls away
let isActing = false;
let lastClick = null;
let refreshing = Promise.resolve();

function markAsRead() {
  read = new Map(drawn);
  isFollowing = true;
}

function drawPosts(posts) {
  const ids = new Set(posts.map((post) => post.id));
  for (const [id, { article }] of drawn) {
    if (!ids.has(id)) {
      article.remove();
      drawn.delete(id);
    }
  }
  let hasChanged = false;
  for (const { id, html } of posts) {
    if (drawn.get(id)?.html === html) continue;
    const article = drawn.get(id)?.article ?? feed.appendChild(document.createElement("article"));
    article.dataset.id = id;
    article.tabIndex = -1;
    article.innerHTML = html; // the server has escaped all text
    drawn.set(id, { article, html });
    hasChanged = true;
  }
  return hasChanged;
}

function articles() {
  return [...feed.querySelectorAll("article")];
}

// The news begins at the first post that is new or was edited. A panel shows its end, where the next tap is.
function follow() {
  const news = articles().find(({ dataset }) => read.get(dataset.id) !== drawn.get(dataset.id));
  if (news.querySelector("select")) news.scrollIntoView({ block: "end" });
  else feed.scrollTop = news.offsetTop - MARGIN;
}

function drawStep({ text, offers, game }) {
  document.title = `${NAMES[game]}: a rehearsal`;
  document.body.className = game;
  byId("game").textContent = NAMES[game];
  byId("rules").onclick = () => act({ do: "say", text: `/${game} rules` });
  byId("step").textContent = text;
  const buttons = Object.entries(offers).map(([label, order]) => {
    const button = document.createElement("button");
    button.textContent = label;
    button.className = "style-1";
    button.onclick = () => act(order);
    return button;
  });
  byId("offers").replaceChildren(...buttons);
}

function isCutOff(article) {
  return article.offsetTop + article.offsetHeight > feed.scrollTop + feed.clientHeight + 2 * MARGIN;
}

function drawCue() {
  const below = articles().filter(isCutOff).length;
  byId("more").textContent = below > 1 ? `↓ ${below} posts below` : "↓ More below";
  byId("end").hidden = below < 2;
  byId("cue").hidden = !below;
}

// It stops once at the top of the last post, where a board shows with its buttons.
function scrollDown(pixels) {
  isFollowing = false;
  const toLastPost = articles().at(-1).offsetTop - MARGIN - feed.scrollTop;
  const isInReach = MARGIN < toLastPost && toLastPost <= Math.max(pixels, feed.clientHeight);
  feed.scrollBy({ top: isInReach ? toLastPost : pixels });
}

function draw(state) {
  const isNewMatch = state.match !== shown?.match;
  if (isNewMatch) drawPosts([]);
  else if (!isActing && !shown.busy && state.posts.some((post) => !drawn.has(post.id))) markAsRead();
  if (JSON.stringify(state.step) !== JSON.stringify(shown?.step)) drawStep(state.step);
  shown = state;
  const hasChanged = drawPosts(state.posts);
  if (isNewMatch) feed.scrollTop = 0;
  else if (hasChanged && isFollowing) follow();
  if (isNewMatch && state.begun) scrollDown(feed.scrollHeight); // a reload
  drawCue();
}

async function fetchAndDraw() {
  try {
    const response = await fetch("state");
    draw(await response.json());
    byId("stopped").hidden = true;
  } catch (error) {
    console.error(error);
    byId("stopped").hidden = false;
  }
}

// One at a time, so that an old state is never drawn over a newer one.
function refresh() {
  refreshing = refreshing.then(fetchAndDraw);
  return refreshing;
}

async function poll() {
  await refresh();
  setTimeout(poll, POLL_MILLISECONDS);
}

function setActing(value) {
  isActing = value;
  document.body.setAttribute("aria-busy", value);
}

async function send(order) {
  try {
    const response = await fetch("act", { method: "POST", body: JSON.stringify(order) });
    return await response.json();
  } catch {
    return { refusal: LOST };
  }
}

async function act(order) {
  if (isActing) return;
  setActing(true);
  markAsRead();
  let answer = await send(order);
  if (answer.question && confirm(answer.question)) answer = await send({ ...order, is_sure: true });
  byId("refusal").textContent = answer.refusal ?? "";
  await refresh();
  setActing(false);
  if (answer.form) ask(answer.form);
  return answer;
}

function ask(form) {
  const [{ label, component }] = form.components;
  byId("title").textContent = form.title;
  byId("question").textContent = label;
  Object.assign(byId("answer"), { value: "", placeholder: component.placeholder ?? "", maxLength: component.max_length });
  byId("dialog").showModal();
}

async function tap(control, choice) {
  const article = control.closest("article");
  await act({ do: "tap", post: article.dataset.id, control: control.dataset.control, choice });
  article.focus({ preventScroll: true }); // its controls are new, and Tab leads to them
}

async function suggestionsFor(typed) {
  if (!typed.startsWith("/")) return [];
  try {
    const response = await fetch(`suggestions?${new URLSearchParams({ line: typed })}`);
    return await response.json();
  } catch {
    return []; // the poll says if the rehearsal has stopped
  }
}

async function suggest() {
  const typed = line.value;
  const found = await suggestionsFor(typed);
  if (typed !== line.value) return;
  const buttons = found.map(([longer, label, hint]) => {
    const button = document.createElement("button");
    button.append(Object.assign(document.createElement("b"), { textContent: label }), ` ${hint}`);
    button.onclick = () => {
      line.value = longer;
      line.focus();
      byId("commands").replaceChildren(); // the rest were for the shorter line
      suggest();
    };
    return button;
  });
  byId("commands").replaceChildren(...buttons);
  byId("commands").scrollTop = 0;
  drawCue();
}

// By then another button may be under the pointer. Not every phone counts taps in `detail`.
function dropSecondClick(click) {
  if (!click.detail) return; // a key
  const isSoon = lastClick && click.timeStamp - lastClick.timeStamp < DOUBLE_CLICK.milliseconds;
  const isRepeat = isSoon && Math.hypot(click.x - lastClick.x, click.y - lastClick.y) < DOUBLE_CLICK.pixels;
  lastClick = click;
  if (click.target === byId("more") || !(isRepeat || click.detail > 1)) return;
  click.preventDefault();
  click.stopPropagation();
}

// In a closed menu, an arrow key would make a choice at once.
function openMenu(event) {
  if (!event.target.matches("select") || !/^(Arrow|Page|Home|End)/.test(event.key)) return;
  if (!event.target.showPicker) return; // Safari, which opens it anyway
  event.preventDefault();
  event.target.showPicker();
}

document.addEventListener("click", dropSecondClick, { capture: true });
feed.onkeydown = openMenu;
feed.onclick = ({ target }) => {
  if (target.matches("button")) tap(target, null);
};
feed.onchange = ({ target }) => tap(target, target.value);
feed.onscroll = drawCue;
window.onresize = drawCue;
for (const gesture of ["wheel", "pointerdown", "keydown"]) {
  feed.addEventListener(gesture, () => (isFollowing = false), { passive: true });
}
byId("more").onclick = () => scrollDown(PAGE_SHARE * feed.clientHeight);
byId("end").onclick = () => scrollDown(feed.scrollHeight);
byId("again").onclick = () => act({ do: "again" });
byId("composer").onsubmit = async (event) => {
  event.preventDefault();
  const text = line.value.trim();
  if (!text || isActing) return;
  line.value = "";
  suggest();
  const { isTaken } = await act({ do: "say", text });
  if (!isTaken && !line.value) line.value = text;
};
line.oninput = suggest;
byId("form").onsubmit = () => {
  act({ do: "fill_in", text: byId("answer").value });
};
byId("cancel").onclick = () => byId("dialog").close();
poll();
