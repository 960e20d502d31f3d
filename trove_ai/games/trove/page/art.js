// The pictures, each drawn in a square of 100.
import { s } from "../../dom.js";

const INK = 'stroke="#1b1420" stroke-width="3.5" stroke-linejoin="round" stroke-linecap="round"';
const eyes = (y, apart, r = 5, colour = "#ffe36e") =>
  [50 - apart, 50 + apart]
    .map(
      (x) =>
        `<circle cx="${x}" cy="${y}" r="${r}" fill="${colour}" stroke-width="2"/><circle cx="${x}" cy="${y}" r="${r / 2.6}" fill="#1b1420" stroke="none"/>`,
    )
    .join("");
const goblin = (skin) => `
  <path d="M27 42 3 28q3 26 24 32M73 42l24-14q-3 26-24 32" fill="${skin}"/>
  <path d="M50 17q27 0 27 32 0 34-27 36-27-2-27-36 0-32 27-32z" fill="${skin}"/>
  <path d="m31 41 15 8q-11 8-15-8zM69 41l-15 8q11 8 15-8z" fill="#ffe36e" stroke-width="2.5"/>
  <path d="M35 64q15 17 30 0z" fill="#3a1420"/><path d="m39 65 3 6 3-6M55 65l3 6 3-6" fill="#fff" stroke="none"/>`;
const HEART = "M50 88C14 62 7 46 7 33a22 22 0 0 1 43-7 22 22 0 0 1 43 7c0 13-7 29-43 55z";

const PICTURES = {
  knight: `
    <path d="M48 24Q46 2 70 4q18 3 19 26-12-13-22-11-7 1-9 8z" fill="#e8533f"/>
    <path d="M22 52q0-32 28-32t28 32v28Q64 94 50 94T22 80z" fill="#dce6f2"/>
    <path d="M50 22q26 1 26 30v27Q64 92 50 92z" fill="#a5b7cf" stroke="none"/>
    <path d="M29 47h42v11H55v22H45V58H29z" fill="#1b1420"/><path d="M50 22v22" stroke-width="3"/>`,
  goblins: goblin("#8ccb5e"),
  dragon: `
    <path d="M33 32Q14 24 16 3q10 15 28 19M67 32Q86 24 84 3 74 18 56 22" fill="#f6e3b4"/>
    <path d="M26 38 5 40l12 10-8 10 22 2M74 38l21 2-12 10 8 10-22 2" fill="#b9322a"/>
    <path d="M50 16 76 33l-2 26-9 10-2 19q-13 10-26 0l-2-19-9-10-2-26z" fill="#ef6547"/>
    <path d="m30 42 15 10q-14 5-15-10zM70 42 55 52q14 5 15-10z" fill="#ffe36e" stroke-width="2.5"/>
    <path d="m43 77 2 5M57 77l-2 5M50 26v14"/>`,
  cave: `
    <path d="M3 90 15 44l16-8L47 9l17 20 17 8 16 53z" fill="#a98ad6"/><path d="m47 9 17 20 17 8 16 53H74L62 44z" fill="#8466b3" stroke="none"/>
    <path d="M3 90 15 44l16-8L47 9l17 20 17 8 16 53z" fill="none"/>
    <path d="M26 90q0-36 24-36t24 36z" fill="#1b1420"/><path d="m35 61 6 13 4-17M55 57l4 17 6-13" fill="#e9defa" stroke="none"/>
    <path d="m31 43 12 4-9 3zM67 43l-12 4 9 3z" fill="#ffe36e" stroke-width="2"/>`,

  moon: '<path d="M62 10a41 41 0 1 0 27 60A35 35 0 0 1 62 10z" fill="#b9d4ff"/>',
  sun: `<path d="m50 3 9 19 21-8-3 22 20 14-20 14 3 22-21-8-9 19-9-19-21 8 3-22L3 50l20-14-3-22 21 8z" fill="#f39c3d"/><circle cx="50" cy="50" r="21" fill="#ffdb70"/>`,
  eye: `<path d="M3 50q47-58 94 0-47 58-94 0z" fill="#e6fff4"/><circle cx="50" cy="50" r="21" fill="#4fcfa5"/><ellipse cx="50" cy="50" rx="5" ry="13" fill="#1b1420"/>`,

  entrance: `
    <path d="M12 92V48a38 38 0 0 1 76 0v44z" fill="#8d8378"/><path d="M26 92V49a24 24 0 0 1 48 0v43z" fill="#cdefff"/>
    <circle cx="57" cy="46" r="8" fill="#ffe36e" stroke="none"/><path d="M26 92V81h48v11zM33 81V71h34v10z" fill="#e4d7bd"/>
    <path d="M50 10v15M23 22l10 10M77 22 67 32M12 56h14M74 56h14" stroke-width="2.5"/>`,
  empty: `<g fill="#9b8865" stroke="none"><ellipse cx="36" cy="56" rx="10" ry="17"/><circle cx="37" cy="83" r="8"/><ellipse cx="65" cy="27" rx="10" ry="17"/><circle cx="64" cy="54" r="8"/></g>`,
  wild: goblin("#b5ad57"),
  event: `
    <rect x="22" y="9" width="56" height="82" rx="8" fill="#7d5bb5" transform="rotate(7 50 50)"/>
    <path d="M38 37q2-14 14-13t11 14q-1 6-8 10t-6 11M48 74v1" fill="none" stroke="#fff" stroke-width="8"/>`,
  trapdoor: `
    <rect x="12" y="14" width="76" height="72" rx="5" fill="#a8703c"/><path d="M31 14v72M50 14v72M69 14v72" stroke-width="2"/>
    <path d="M8 25h38v10H8zM8 65h38v10H8z" fill="#6b7280"/><circle cx="69" cy="52" r="9" fill="none" stroke="#ffdb70" stroke-width="5"/>`,
  spikes: `
    <path d="m22 62 11-50 11 50zM56 62l11-50 11 50z" fill="#9aa7b8"/><path d="M6 86 18 38l12 48zM37 86l13-56 13 56zM70 86l12-48 12 48z" fill="#eef2f7"/>
    <path d="m50 32 4 19-4-3-4 3z" fill="#d43d3d" stroke="none"/>`,
  fire: `
    <path d="M52 4q3 20 19 34 7-4 7-12 19 32 3 54Q70 95 50 95T18 79q-12-22 9-45 0 11 7 14Q30 22 52 4z" fill="#f2762e"/>
    <path d="M51 48q3 13 12 20 8 20-13 22-20-3-12-21 4 3 6 2-1-13 7-23z" fill="#ffe36e" stroke="none"/>`,
  pillar: `
    <path d="M32 22h36v56H32z" fill="#f0ebe1"/><path d="M44 26v48M56 26v48" stroke="#a79f92"/>
    <path d="M18 7h64v9l-10 9H28l-10-9zM18 93h64v-9l-10-9H28l-10 9z" fill="#cfc7b8"/>`,
  pool: `
    <path d="M5 52q0-32 40-33 22-8 39 8 18 22 6 42Q76 88 44 84 5 80 5 52z" fill="#3fa7dd"/>
    <path d="M50 66c-16-11-18-17-18-22a9 9 0 0 1 18-2 9 9 0 0 1 18 2c0 5-2 11-18 22z" fill="#dff5ff" stroke="none"/>
    <path d="M16 58q5 8 13 11M72 68q8-4 10-13" fill="none" stroke="#dff5ff"/>`,
  pit: `
    <path d="m50 5 19 8 16 9 10 24-6 23-15 18-25 8-23-8L9 68 5 43l13-24z" fill="#5d4636"/>
    <circle cx="50" cy="51" r="32" fill="#0d0709" stroke="#a83a22" stroke-width="5"/>
    <path d="m31 45 15 8q-12 6-15-8zM69 45l-15 8q12 6 15-8z" fill="#ffb03a" stroke="none"/>`,

  bat: `<path d="M42 42Q22 18 2 34q8 10 6 26 10-8 16 6 8-8 18 2M58 42q20-24 40-8-8 10-6 26-10-8-16 6-8-8-18 2" fill="#7a68a8"/><path d="m36 20 10 12h8l10-12 2 34q-4 24-16 24T34 54z" fill="#a493d4"/>${eyes(48, 7, 5)}`,
  hobgoblin: `${goblin("#dc8a48")}<path d="M23 40q2-28 27-28t27 28q-27-10-54 0z" fill="#8792a3"/><path d="m44 14 6-12 6 12" fill="#eef2f7"/>`,
  frog: `<ellipse cx="50" cy="62" rx="42" ry="27" fill="#62c977"/><circle cx="29" cy="34" r="16" fill="#62c977"/><circle cx="71" cy="34" r="16" fill="#62c977"/>${eyes(34, 21, 9, "#fff")}<path d="M24 62q26 20 52 0" fill="none"/>`,
  snake: `<g fill="none"><path d="M88 78q-18 12-52 6-26-8-10-22 40 0 44-14 2-12-20-20" stroke-width="21"/><path d="M88 78q-18 12-52 6-26-8-10-22 40 0 44-14 2-12-20-20" stroke="#58bfa8" stroke-width="14"/><path d="m26 28-14 4-6-5m6 5-3 7" stroke="#ff6b6b"/></g><ellipse cx="44" cy="24" rx="21" ry="14" fill="#58bfa8"/><circle cx="42" cy="20" r="4" fill="#ffe36e" stroke-width="2"/>`,
  troll: `<path d="m34 18 4-12 9 9 8-11 6 12" fill="#4c7a45"/><path d="M28 18h44q10 14 8 30 14 36-12 42H32Q6 84 20 48q-2-16 8-30z" fill="#8fa6ad"/>${eyes(37, 13, 5)}<ellipse cx="50" cy="53" rx="11" ry="12" fill="#74909a"/><path d="M28 76h44M30 76l3-15 7 15M70 76l-3-15-7 15" fill="#fff"/>`,
  spider: `<path d="M34 50 14 32 6 46M32 60 10 56 4 72M34 68 16 76l-2 16M66 50l20-18 8 14M68 60l22-4 6 16M66 68l18 8 2 16" fill="none" stroke="#c79ae0" stroke-width="6"/><circle cx="50" cy="60" r="24" fill="#8f58b0"/><path d="m34 38-4-24 12 10 8-16 8 16 12-10-4 24z" fill="#f4c05a"/>${eyes(58, 9, 6, "#ff9d8a")}`,
  salamancer: `<ellipse cx="50" cy="68" rx="31" ry="24" fill="#ff9750"/>${eyes(64, 14, 6)}<path d="M38 80q12 6 24 0" fill="none"/><path d="M8 52q42-14 84 0L70 40 60 3 32 40z" fill="#5b6ee1"/><path d="m53 22 3 7 7 1-6 5 1 7-6-4-6 3 2-7-5-5h7z" fill="#ffe36e" stroke="none"/>`,
  ogre: `<path d="m43 20 7-18 7 18" fill="#f6e3b4"/><circle cx="13" cy="52" r="9" fill="#c9a266"/><circle cx="87" cy="52" r="9" fill="#c9a266"/><rect x="15" y="17" width="70" height="74" rx="28" fill="#c9a266"/>${eyes(45, 0, 13, "#fff")}<path d="m33 29 17 5 17-5" fill="none"/><path d="M30 70h40v10H30zM43 70v10M57 70v10" fill="#fff"/>`,
  hungry: `<circle cx="50" cy="52" r="42" fill="#e26a9a"/>${eyes(27, 14, 6, "#fff")}<path d="M18 44h64q-2 42-32 42T18 44z" fill="#3a1420"/><path d="m22 45 7 14 7-14 7 14 7-14 7 14 7-14 7 14 7-14zM36 81l7-12 7 14 7-14 7 12" fill="#fff" stroke-width="2"/>`,
  egg: '<path d="M50 8q32 14 33 54 0 30-33 30T17 62Q18 22 50 8z" fill="#f0e6f7"/><g fill="#a675c4" stroke="none"><circle cx="40" cy="42" r="7"/><circle cx="63" cy="60" r="9"/><circle cx="38" cy="72" r="5"/></g>',

  gem: '<path d="M27 16h46l21 24-44 50L6 40z" fill="#62e0e8"/><path d="M6 40h88M36 40l14 50 14-50-14-24zM27 16l9 24M73 16l-9 24" fill="#c5fbff" stroke-width="2.5"/>',
  heart: `<path d="${HEART}" fill="#f0525f"/>`,
  "lost-heart": `<path d="${HEART}" fill="none" stroke="#8b7f9c" stroke-width="7"/>`,
  bomb: '<path d="M62 30q8-20 22-14" fill="none" stroke="#e4d7bd" stroke-width="6"/><circle cx="44" cy="60" r="33" fill="#6d7690"/><path d="M26 54q4-12 16-14" fill="none" stroke="#d5dbea" stroke-width="6"/><path d="m86 2 3 10 10 3-9 6v10l-8-7-10 3 4-10-6-8h10z" fill="#ffb03a" stroke="none"/>',
  coin: '<circle cx="50" cy="50" r="41" fill="#f4c05a"/><circle cx="50" cy="50" r="28" fill="none" stroke="#b9831f" stroke-width="5"/><path d="m50 34 11 16-11 16-11-16z" fill="#b9831f" stroke="none"/>',
  boot: '<path d="M26 10h36v42l26 14q8 6 6 22H22z" fill="#c58a4e"/><path d="M22 8h44v16H22zM22 80h72v10H22z" fill="#7d5430"/>',
  revive:
    '<path d="M86 8Q30 12 22 72q56-2 64-64z" fill="#ffd9a0"/><path d="M10 92 66 30" stroke="#e8893f" stroke-width="7"/>',
  die: '<rect x="10" y="10" width="80" height="80" rx="16" fill="#fbf6ea"/><g fill="#1b1420"><circle cx="30" cy="30" r="6"/><circle cx="50" cy="50" r="6"/><circle cx="70" cy="70" r="6"/></g>',
  level: '<path d="m50 6 13 29 32 3-24 21 7 32-28-17-28 17 7-32L5 38l32-3z" fill="#f4c05a"/>',
  sword:
    '<path d="M92 8 86 30 44 70 30 56 70 14z" fill="#dce6f2"/><path d="m20 50 30 30M34 66 12 88" stroke="#f4c05a" stroke-width="11"/>',
  claw: '<path d="M30 8Q4 46 16 92q6-46 26-76zM58 8Q32 46 42 94q8-48 28-78zM86 10Q60 46 68 90q8-44 28-70z" fill="#f6e3b4"/>',
  wing: '<path d="M8 84Q10 20 48 10l46 14Q74 34 78 54q-20-4-24 18-22-8-46 12z" fill="#ef6547"/><path d="m48 10 30 44M48 10l6 62" stroke-width="2.5"/>',
};
PICTURES.flame = PICTURES.fire;

/** Puts the pictures in the page, for `use` and `icon` to refer to. */
export function installArt() {
  const symbols = Object.entries(PICTURES).map(
    ([name, shapes]) =>
      `<symbol id="trove-${name}" viewBox="0 0 100 100"><g ${INK}>${shapes}</g></symbol>`,
  );
  const glow = `<radialGradient id="trove-floor" r="75%"><stop stop-color="#ecd9ab"/><stop offset="1" stop-color="#c7ab77"/></radialGradient>`;
  const sheet = s("svg.art-sheet", { "aria-hidden": "true" });
  sheet.innerHTML = `<defs>${glow}${symbols.join("")}</defs>`;
  document.body.append(sheet);
}

/** A picture inside an SVG, centred on (x, y). */
export const use = (name, size, x = 0, y = 0) =>
  s("use", { href: `#trove-${name}`, x: x - size / 2, y: y - size / 2, width: size, height: size });

/** SVG shapes around (0, 0), as an icon beside text. */
export const framed = (...shapes) =>
  s("svg.icon", { viewBox: "-54 -54 108 108", "aria-hidden": "true" }, shapes);

export const icon = (name) => framed(use(name, 108));
