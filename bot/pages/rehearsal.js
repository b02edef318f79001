"use strict";
const POLL_MILLISECONDS = 500;
const MARGIN = 6;
const PAGE_SHARE = 0.7; // of the feed's height, so that a page down skips nothing that the controls covered
const STOPPED = "The rehearsal is not answering. If you stopped it, start it again and open its new address.";
const byId = (id) => document.getElementById(id);
const feed = byId("feed");
const line = byId("line");

const drawn = new Map(); // each post's article and HTML, by id
let shown = null; // the last state
let read = new Set(); // the posts that were there before the latest news began
let isFollowing = true; // until the reader scrolls away
let isActing = false;
let refreshing = Promise.resolve();

function markAsRead() {
  read = new Set(drawn.keys());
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
  const changed = [];
  for (const { id, html } of posts) {
    if (drawn.get(id)?.html === html) continue;
    const article = drawn.get(id)?.article ?? feed.appendChild(document.createElement("article"));
    article.dataset.id = id;
    article.innerHTML = html; // the server has escaped all text
    drawn.set(id, { article, html });
    changed.push(article);
  }
  return changed;
}

function showFromTop(article) {
  feed.scrollTop = article.offsetTop - MARGIN;
}

function follow(changed) {
  const firstNew = [...feed.children].find((article) => !read.has(article.dataset.id));
  showFromTop(firstNew ?? changed.at(-1));
}

function drawStep({ text, offers }) {
  byId("step").textContent = text;
  const buttons = offers.map(({ label, ...order }) => {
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

function isAhead(article) {
  return article.offsetTop > feed.scrollTop + 2 * MARGIN;
}

// It names the next post that is not wholly in view.
function drawCue() {
  const cutOff = [...feed.children].filter(isCutOff);
  const title = cutOff.find(isAhead)?.querySelector(".text").innerText.split("\n")[0];
  const cue = cutOff.length > 1 ? `↓ ${cutOff.length} posts below` : "↓ More below";
  byId("more").textContent = title ? `${cue}: ${title}` : cue;
  byId("more").hidden = !cutOff.length;
}

function readOn() {
  isFollowing = false;
  const next = [...feed.children].find(isCutOff);
  if (next && isAhead(next)) showFromTop(next);
  else feed.scrollBy({ top: PAGE_SHARE * feed.clientHeight });
}

function draw(state) {
  const isReload = shown === null;
  if (state.match !== shown?.match) {
    drawPosts([]);
    markAsRead();
  } else if (!isActing && !shown.busy && state.posts.some((post) => !drawn.has(post.id))) {
    markAsRead();
  }
  if (JSON.stringify(state.step) !== JSON.stringify(shown?.step)) drawStep(state.step);
  shown = state;
  const changed = drawPosts(state.posts);
  if (isReload && state.begun) showFromTop(feed.lastElementChild);
  else if (changed.length && isFollowing) follow(changed);
  drawCue();
}

async function fetchAndDraw() {
  try {
    const response = await fetch("state");
    draw(await response.json());
    if (byId("refusal").textContent === STOPPED) byId("refusal").textContent = "";
  } catch (error) {
    console.error(error);
    byId("refusal").textContent = STOPPED;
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

// Returns whether the order was taken.
async function act(order) {
  if (isActing) return false;
  setActing(true);
  markAsRead();
  let answer;
  try {
    const response = await fetch("act", { method: "POST", body: JSON.stringify(order) });
    answer = await response.json();
  } catch {
    answer = { refusal: STOPPED };
  }
  byId("refusal").textContent = answer.refusal ?? "";
  await refresh();
  setActing(false);
  if (answer.form) ask(answer.form);
  return !answer.refusal;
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
  const place = [...article.querySelectorAll("button:enabled")].find((button) => button.textContent === "Place");
  place?.focus({ preventScroll: true }); // so that Enter plays the choice
}

function suggest() {
  const list = byId("commands");
  for (const button of list.children) button.hidden = !button.dataset.name.startsWith(line.value.toLowerCase());
  list.hidden = !line.value || !list.querySelector(":not([hidden])[data-name]");
}

feed.onclick = ({ target }) => {
  if (target.matches("button")) tap(target, null);
};
feed.onchange = ({ target }) => tap(target, target.value);
feed.onscroll = drawCue;
window.onresize = drawCue;
for (const gesture of ["wheel", "pointerdown", "keydown"]) {
  feed.addEventListener(gesture, () => (isFollowing = false), { passive: true });
}
byId("more").onclick = readOn;
byId("composer").onsubmit = async (event) => {
  event.preventDefault();
  const text = line.value.trim();
  if (!text || isActing) return;
  line.value = "";
  suggest();
  const isTaken = await act({ do: "say", text });
  if (!isTaken && !line.value) line.value = text;
};
line.oninput = suggest;
byId("commands").onclick = ({ target }) => {
  line.value = target.closest("button")?.dataset.name ?? line.value;
  line.focus();
  suggest();
};
byId("form").onsubmit = () => {
  act({ do: "fill_in", text: byId("answer").value });
};
byId("cancel").onclick = () => byId("dialog").close();
document.querySelector("[data-say]").onclick = ({ target }) => act({ do: "say", text: target.dataset.say });
poll();
