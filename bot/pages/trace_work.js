// The map being traced, and the steps that made it. Whether it can be played is for the bot to say.
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const SIZES = [1, 2, 3, 4, 5];
const FEWEST_STARS = 3;
const SHARE_OF_SHEET = 0.8; // how much of the sheet a loaded map is spread over

class Refusal extends Error {}

// Stars are in the map's own coordinates, and the sheet says where the picture lies among those.
// So neither a new picture nor lining one up changes a distance.
const blankWork = () => ({
  name: "Traced sky",
  unit: "px",
  stars: {},
  links: [],
  known: null,
  sheet: { picture: null, width: 1000, height: 750, left: 0, top: 0, pixel: 1 },
});
let work = blankWork();
let chosen = null;

const placed = () => LETTERS.filter((letter) => letter in work.stars);
const unplaced = () => LETTERS.filter((letter) => !(letter in work.stars));
const unsized = () => placed().filter((letter) => !work.stars[letter].size);
const unlinked = () => placed().filter((letter) => !reachOf(letter).length);
const linkOf = (a, b) => [a, b].sort().join("–");
const isLinked = (a, b) => work.links.includes(linkOf(a, b));
const reachOf = (letter) => placed().filter((other) => isLinked(letter, other));
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const apart = (a, b) => distance(work.stars[a], work.stars[b]);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const hasScale = () => Boolean(work.known) || work.unit !== "px";
const canBeSaved = () => placed().length >= FEWEST_STARS && !unsized().length;

function pixelOf(letter) {
  const { left, top, pixel } = work.sheet;
  const star = work.stars[letter];
  return { x: (star.x - left) / pixel, y: (star.y - top) / pixel };
}

function moveStar(letter, to) {
  const { left, top, pixel } = work.sheet;
  const decimals = clamp(Math.ceil(-Math.log10(pixel / 10)), 0, 12); // enough for a tenth of a pixel
  work.stars[letter].x = Number((left + to.x * pixel).toFixed(decimals));
  work.stars[letter].y = Number((top + to.y * pixel).toFixed(decimals));
}

function addStar(at) {
  const [letter] = unplaced();
  if (!letter) throw new Refusal("All 26 stars are placed. Tap one to change it, or go on to Links.");
  const { picture, width, height } = work.sheet;
  const isOnPicture = at.x >= 0 && at.x <= width && at.y >= 0 && at.y <= height;
  if (picture && !isOnPicture) throw new Refusal("That is outside the picture. Tap a star's centre.");
  work.stars[letter] = { size: null };
  moveStar(letter, at);
  return letter;
}

function removeStar(letter) {
  delete work.stars[letter];
  work.links = work.links.filter((link) => !link.includes(letter));
  if (work.known?.ends.includes(letter)) Object.assign(work, { known: null, unit: "px" });
}

// If the new letter is taken, the two stars trade letters.
function renameStar(from, to) {
  const renamed = (letter) => ({ [from]: to, [to]: from })[letter] ?? letter;
  work.stars = Object.fromEntries(Object.entries(work.stars).map(([letter, star]) => [renamed(letter), star]));
  work.links = work.links.map((link) => linkOf(...link.split("–").map(renamed)));
  if (work.known) work.known.ends = work.known.ends.map(renamed);
}

function addLink(a, b) {
  if (!isLinked(a, b)) work.links.push(linkOf(a, b));
}

function removeLink(a, b) {
  work.links = work.links.filter((link) => link !== linkOf(a, b));
}

function lettersIn(text) {
  const letters = text.toUpperCase().replace(/\b(AND|NONE|REACH|REACHES)\b|[\s,;/|&+.]/g, "");
  if (!/^[A-Z]*$/.test(letters)) throw new Refusal("List one star's reach, letter by letter, like B C D.");
  return [...letters];
}

// Returns the stars that it no longer reaches.
function setReach(letter, text) {
  const heading = new RegExp(`^\\s*(star )?${letter}?\\s*(reach(es)?)?\\s*[:=]`, "i");
  const reach = lettersIn(text.replace(heading, "")).filter((other) => other !== letter);
  const unknown = reach.find((other) => !(other in work.stars));
  if (unknown) throw new Refusal(`There is no star ${unknown} yet. Place it under Stars, or leave it out.`);
  const dropped = reachOf(letter).filter((other) => !reach.includes(other));
  for (const other of dropped) removeLink(letter, other);
  for (const other of reach) addLink(letter, other);
  return dropped;
}

function setScale(ends, text, unit) {
  const length = Number(text.replace(",", "."));
  if (!ends.every(Boolean) || !apart(...ends)) throw new Refusal("Choose two stars that are some way apart.");
  if (!(length >= 0.001 && length <= 1e6)) throw new Refusal("Type the distance as a number above 0, like 23.75.");
  work.known = { ends, length };
  work.unit = unit.trim() || "units";
}

// The factor is rounded, and the coordinates are not, so that equal distances stay equal.
function scaleFactor() {
  if (!work.known) return 1;
  const measured = apart(...work.known.ends);
  return measured ? Number((work.known.length / measured).toPrecision(7)) : 1;
}

const lengthOf = (ends) => Number((apart(...ends) * scaleFactor()).toPrecision(6));

function farthestPair() {
  const pairs = placed().flatMap((a) => placed().filter((b) => a < b).map((b) => [a, b]));
  return pairs.sort((first, second) => apart(...second) - apart(...first))[0];
}

function centreSheetOnStars() {
  const { sheet } = work;
  const range = (values) => [Math.min(...values), Math.max(...values)];
  const [left, right] = range(Object.values(work.stars).map((star) => star.x));
  const [top, bottom] = range(Object.values(work.stars).map((star) => star.y));
  sheet.pixel = Math.max((right - left) / sheet.width, (bottom - top) / sheet.height) / SHARE_OF_SHEET || 1;
  sheet.left = (left + right - sheet.width * sheet.pixel) / 2;
  sheet.top = (top + bottom - sheet.height * sheet.pixel) / 2;
}

// Moves and resizes the picture, so that two stars fall on two of its pixels.
function lineUp([a, b], [onA, onB]) {
  if (distance(onA, onB) < 10) throw new Refusal(`That is where ${a} is. Tap the centre of ${b}.`);
  const { sheet, stars } = work;
  sheet.pixel = apart(a, b) / distance(onA, onB) || 1;
  sheet.left = (stars[a].x + stars[b].x - (onA.x + onB.x) * sheet.pixel) / 2;
  sheet.top = (stars[a].y + stars[b].y - (onA.y + onB.y) * sheet.pixel) / 2;
}

function whatIsMissing() {
  const missing = [];
  if (unplaced().length) missing.push(`Not placed, if your map has them: ${unplaced().join(" ")}`);
  if (unsized().length) missing.push(`No size yet: ${unsized().join(" ")}`);
  if (unlinked().length) missing.push(`No links yet: ${unlinked().join(" ")}`);
  if (!hasScale()) missing.push("No scale yet, so distances will be in pixels.");
  return missing;
}

const steps = { past: [], future: [] };
const snapshot = () => structuredClone({ work, chosen });

function restore(state) {
  ({ work, chosen } = structuredClone(state));
}

// Merely choosing a star is no step, but undoing one goes back to the star that was chosen then.
function recordStepFrom(before) {
  if (JSON.stringify(before.work) === JSON.stringify(work)) return;
  steps.past.push(before);
  steps.future = [];
}

function travel(from, to) {
  if (!from.length) return;
  to.push(snapshot());
  restore(from.pop());
}
