// Map files, pictures, and what the browser keeps for the next visit.
const STEPS_KEPT = 100;
const GIVEN_PICTURE = "given";
const ASK_THE_BOT = "Send it with /host map and confirm. Then /host map alone gives you a map.json to load here.";

function mapText() {
  const factor = scaleFactor();
  const scaled = (value) => Number((value * factor).toPrecision(15));
  const stars = {};
  for (const letter of placed()) {
    const { size, x, y } = work.stars[letter];
    stars[letter] = { size, x: scaled(x), y: scaled(y), reach: reachOf(letter) };
  }
  return JSON.stringify({ name: work.name, unit: work.unit, stars }, null, 1);
}

function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([mapText()], { type: "application/json" }));
  link.download = "map.json";
  link.click();
}

// Unlike file.text(), a FileReader heeds a byte-order mark.
function textOf(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result ?? "");
    reader.readAsText(file);
  });
}

// Reads a map as the bot writes one. The bot reads many more forms, and can say what is wrong with one.
async function readMap(file) {
  if (file.size > given.mostMapBytes) throw new Refusal("That file is over 1 MB, so it is no map. Choose a map.json.");
  const text = await textOf(file);
  let map;
  try {
    map = JSON.parse(text);
  } catch {
    throw new Refusal(`That is not valid JSON, which is all I load. A sheet? ${ASK_THE_BOT}`);
  }
  const stars = Object.entries(map?.stars ?? {});
  if (!stars.length) throw new Refusal(`I find no "stars" in that file. Is it a map? ${ASK_THE_BOT}`);
  const isRepeated = (letter) => text.split(new RegExp(`"${letter}"\\s*:`)).length > 2; // JSON.parse keeps the last
  const reachesBack = (other, letter) => map.stars[other]?.reach?.includes?.(letter);
  for (const [letter, star] of stars) {
    const isPlain =
      LETTERS.includes(letter) &&
      !isRepeated(letter) &&
      SIZES.includes(star?.size) &&
      [star.x, star.y].every(Number.isFinite) &&
      Array.isArray(star.reach) &&
      star.reach.every((other) => LETTERS.includes(other) && other !== letter && reachesBack(other, letter));
    if (!isPlain) throw new Refusal(`Star ${letter.slice(0, 10)} is not written as the bot writes it. ${ASK_THE_BOT}`);
  }
  return {
    name: String(map.name || file.name.replace(/\.\w+$/, "")),
    unit: String(map.unit || "units"),
    stars: Object.fromEntries(stars.map(([letter, { size, x, y }]) => [letter, { size, x, y }])),
    links: [...new Set(stars.flatMap(([letter, star]) => star.reach.map((other) => linkOf(letter, other))))],
    known: null,
  };
}

const pictures = new Map(); // by id: { image, blob }

// An image's natural size and pixels are those after the turn that its EXIF data asks for.
async function readPicture(id, blob) {
  if (blob?.size > given.mostPictureBytes) throw new Refusal(given.tooBig);
  const image = new Image();
  await new Promise((resolve) => {
    image.onload = image.onerror = resolve;
    image.src = blob ? URL.createObjectURL(blob) : given.picture;
  });
  if (!image.naturalWidth) throw new Refusal(given.noPicture);
  // A copy, since a chosen file can no longer be read once it has been moved or changed.
  pictures.set(id, { image, blob: blob && new Blob([await blob.arrayBuffer()], { type: blob.type }) });
  return { picture: id, width: image.naturalWidth, height: image.naturalHeight };
}

// For a phone, which has no keys to paste with.
async function copiedPicture() {
  const items = await navigator.clipboard?.read?.().catch(() => null);
  const item = items?.find(({ types }) => types.includes("image/png"));
  if (!item) throw new Refusal("I find no copied picture that I may read. Copy one, or save it and choose it.");
  return item.getType("image/png");
}

// Pictures go to IndexedDB, since localStorage holds only about 5 MB.
function askStore(question) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("trace");
    opening.onupgradeneeded = () => opening.result.createObjectStore("pictures");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("pictures", "readwrite");
      const request = question(transaction.objectStore("pictures"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
    };
  });
}

// If this fails the stars are still kept, and the next visit asks for the picture again.
function keepPictures(newId) {
  const inUse = [newId, ...[...steps.past.slice(-STEPS_KEPT), { work }].map((state) => state.work.sheet.picture)];
  const kept = [...pictures].filter(([id, { blob }]) => blob && inUse.includes(id));
  return askStore((store) => store.put(kept.map(([id, { blob }]) => [id, blob]), given.shelf)).catch(() => {});
}

// The work goes to localStorage, which has written it before a reload can begin. Returns whether it could.
function keepWork(step) {
  try {
    localStorage.setItem(given.shelf, JSON.stringify({ work, chosen, step, past: steps.past.slice(-STEPS_KEPT) }));
    return true;
  } catch {
    return false;
  }
}

function keptWork() {
  try {
    return JSON.parse(localStorage.getItem(given.shelf));
  } catch {
    return null;
  }
}

async function fetchKeptPictures() {
  const kept = await askStore((store) => store.get(given.shelf)).catch(() => null);
  await Promise.allSettled((kept ?? []).map(([id, blob]) => readPicture(id, blob)));
}
