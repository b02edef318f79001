const NIGHT = "#0b1026", INK = "#f4f6ff", MUTED = "#a9b4dd", FAINT = "#36416f";
const slider = document.querySelector("#slider input");
let followed = null;

// Text always goes in as text nodes, so a name can never become markup.
function make(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(3));
  return element;
}
const html = (tag, attributes, ...children) => make(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => make(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const show = (id, children) => document.getElementById(id)?.replaceChildren(...children);

function badge(seat, x, y, size) {
  const player = match.players[seat];
  const points = player.shape.map(([dx, dy]) => [x + dx * size, y + dy * size]).join(" ");
  return [
    svg("polygon", { points, fill: player.colour, stroke: NIGHT, "stroke-width": size / 8 }),
    svg("text", { x, y, fill: NIGHT, "font-size": size * 1.55 }, player.mark),
  ];
}

// With a seat, that player's constellation. Without one, every star's owners.
function sky(round, seat, label) {
  const lit = (letter) => seat === null || round.owners[letter].includes(seat);
  const colour = seat === null ? INK : match.players[seat].colour;
  const links = match.links.map(([a, b]) => {
    const [from, to, joined] = [match.stars[a], match.stars[b], seat !== null && lit(a) && lit(b)];
    return svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, stroke: joined ? colour : FAINT, "stroke-width": joined ? 8 : 4 });
  });
  const stars = Object.entries(match.stars).map(([letter, star]) => [
    svg("circle", { cx: star.x, cy: star.y, r: star.radius, fill: lit(letter) ? colour : "#232b52" }),
    svg("text", { x: star.x, y: star.y, fill: lit(letter) ? NIGHT : MUTED, "font-size": 40 }, letter, svg("tspan", { "font-size": 32, dy: 6 }, `${star.size}`)),
  ]);
  const owners = seat !== null ? [] : Object.entries(match.stars).map(([letter, star]) =>
    round.owners[letter].map((owner, slot) => badge(owner, ...star.slots[slot], 18)));
  return svg("svg", { viewBox: `0 0 ${match.width} ${match.height}`, role: "img", "aria-label": label }, links, stars, owners);
}

function chart(measure, title, now) {
  const rounds = match.rounds.filter((round) => round.measures);
  const top = Math.max(1, ...rounds.flatMap((round) => round.measures.map((own) => own[measure])));
  const x = (round) => 40 + (290 * round) / Math.max(1, rounds.length - 1), y = (value) => 175 - (160 * value) / top;
  const label = (at, text) => svg("text", { x: at[0], y: at[1], fill: MUTED, "font-size": 12 }, text);
  const at = Math.min(now, rounds.length - 1);
  const values = rounds[at].measures.map((own) => own[measure]);
  // Badges that would hide each other line up toward the middle of the chart.
  const aside = (seat) => 15 * values.slice(0, seat).filter((value) => Math.abs(y(value) - y(values[seat])) < 10).length;
  const lines = match.players.map((player, seat) =>
    svg("g", { opacity: followed === null || followed === seat ? 1 : 0.12 },
      svg("polyline", { points: rounds.map((round, number) => [x(number), y(round.measures[seat][measure])]).join(" "), fill: "none", stroke: player.colour, "stroke-width": 2 }),
      badge(seat, x(at) + aside(seat) * (x(at) > 185 ? -1 : 1), y(values[seat]), 8)));
  const frame = [
    [0, top].map((value) => [svg("line", { x1: 40, x2: 330, y1: y(value), y2: y(value), stroke: FAINT }), label([16, y(value)], `${Math.round(value * 10) / 10}`)]),
    rounds.map((_, number) => (number % Math.ceil(rounds.length / 12) ? [] : label([x(number), 194], `${number}`))),
  ];
  return html("figure", {}, html("figcaption", {}, html("b", {}, title)), svg("svg", { viewBox: "0 0 345 205", role: "img", "aria-label": `${title}, by round` }, frame, lines));
}

function named(seat) {
  return [svg("svg", { viewBox: "-13 -13 26 26", "aria-hidden": true }, badge(seat, 0, 0, 10)), html("bdi", {}, match.players[seat].name)];
}

function draw() {
  const now = Number(slider.value), round = match.rounds[now], seats = [...match.players.keys()];
  show("round", [now ? `After round ${now}` : "Before round 1"]);
  show("sky", [sky(round, null, "The stars and their owners")]);
  show("legend", seats.map((seat) => html("li", {}, named(seat))));
  show("constellations", seats.map((seat) =>
    html("figure", {}, html("figcaption", {}, html("b", {}, named(seat)[1]), ` · ${round.captions[seat]}`), sky(round, seat, `${match.players[seat].name}'s stars`))));
  show("follow", seats.map((seat) => {
    const button = html("button", { "aria-pressed": followed === seat }, named(seat));
    button.onclick = () => { followed = followed === seat ? null : seat; draw(); };
    return html("li", {}, button);
  }));
  show("charts", match.titles.map(([measure, title]) => chart(measure, title, now)));
}

slider.oninput = draw;
draw();
