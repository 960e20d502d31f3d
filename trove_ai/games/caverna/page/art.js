// The pictures, each drawn in a square of 100.
import { s } from "../../dom.js";

const INK = 'stroke="#1b1420" stroke-width="3.5" stroke-linejoin="round" stroke-linecap="round"';
const eyes = (y, apart) =>
  `<path d="M${50 - apart} ${y}v1M${50 + apart} ${y}v1" stroke-width="8"/>`;
const dwarf = (cap) => `
  <path d="M20 44q-6 36 30 53 36-17 30-53z" fill="#e9e2d4"/>
  <path d="M27 40h46v14q-23 20-46 0z" fill="#f2bf96"/>${eyes(50, 12)}
  <circle cx="50" cy="60" r="7" fill="#e89a78"/>
  <path d="M15 42Q18 6 50 4q32 2 35 38z" fill="${cap}"/>`;
const CAPS = ["#e8533f", "#5aa9f0", "#f4c05a", "#b98af0", "#58c9a5", "#f08ac0", "#c8ccd4"];

/** The picture and colour of a furnishing. */
export const tileFamily = (tile) =>
  tile.includes("dwelling") ? "dwelling" : /parlor|storage|chamber/.test(tile) ? "points" : "workshop";

const PICTURES = {
  wood: `<path d="M14 56 66 16q26 2 24 30L40 86z" fill="#b0743a"/><circle cx="28" cy="70" r="20" fill="#efcf95"/>
    <circle cx="28" cy="70" r="8" fill="none"/><path d="m50 48 22-17" fill="none"/>`,
  stone: `<path d="M8 34 50 14l42 20v38L50 92 8 72z" fill="#b4b8c2"/><path d="M8 34l42 20 42-20L50 14z" fill="#e1e4ea"/><path d="M50 54v38"/>`,
  ore: `<path d="M8 72 20 34l28-20 32 14 13 42-32 20z" fill="#47597d" stroke="#b8c8e8"/>
    <path d="m30 42 14-10 6 14zM56 60l16-8 2 18zM28 64l12 2-4 10z" fill="#dce6f2" stroke="none"/>`,
  ruby: `<path d="M28 16h44l22 26-44 50L6 42z" fill="#ee3f5c"/><path d="M6 42h88M34 42l16 50 16-50-16-26z" fill="none" stroke="#ffc2cc" stroke-width="2.5"/>`,
  gold: `<circle cx="50" cy="50" r="41" fill="#f4c05a"/><circle cx="50" cy="50" r="28" fill="#ffe08f" stroke="#a87818"/><path d="m50 34 11 16-11 16-11-16z" fill="#a87818" stroke="none"/>`,
  food: `<path d="M34 34q-9-10 0-24M52 34q-9-10 0-24M70 34q-9-10 0-24" fill="none" stroke="#f1eadb" stroke-width="6"/>
    <path d="M6 44h88q-2 32-26 40v8H32v-8Q8 76 6 44z" fill="#e58f4e"/><path d="M16 58h68" stroke="#fff0d0" stroke-width="5"/>`,
  grain: `<path d="M50 96V40" stroke="#e6bd4a" stroke-width="7"/><g fill="#f7d860"><path d="M50 2q18 20 0 38-18-18 0-38z"/>
    <path d="M50 56Q22 54 20 26q28 2 30 30 2-28 30-30-2 28-30 30zM50 82Q22 80 20 52q28 2 30 30 2-28 30-30-2 28-30 30z"/></g>`,
  vegetable: `<path d="M60 36Q50 10 66 4q8 12 4 24 12-10 26-4-6 18-28 18z" fill="#7cc457"/><path d="M8 94q8-40 34-62 30-2 30 28Q48 84 8 94z" fill="#f58a33"/><path d="m36 54 9 8M26 72l6 6"/>`,
  gemfruit: `<path d="M50 26Q50 4 78 6q-4 20-28 20z" fill="#7cc457"/><path d="m50 22 34 18v36L50 96 16 76V40z" fill="#d56be8"/><path d="m50 42 16 9v16l-16 9-16-9V51z" fill="#f6ccff"/>`,
  mushroom: `<path d="M38 50h24l5 42H33z" fill="#f6e9cf"/><path d="M5 56Q10 10 50 10t45 46z" fill="#4fc3d0"/><path d="M30 38v1M52 26v1M70 42v1" stroke="#fff" stroke-width="12"/>`,
  dog: `<path d="M28 22q22-14 44 0l2 44Q50 104 26 66z" fill="#e0aa66"/><path d="M32 18Q2 20 6 66q22 4 26-48zM68 18q30 2 26 48-22 4-26-48z" fill="#8a5630"/>${eyes(46, 11)}
    <path d="M44 76v12q6 8 12 0V76" fill="#f0788a"/><path d="M41 62h18l-9 11z" fill="#1b1420"/>`,
  sheep: `<path d="M24 24q8-22 26-12 18-10 26 12 24 4 14 28 10 24-14 26-8 20-26 10-18 10-26-12Q0 74 10 52 0 28 24 24z" fill="#fffaf0"/>
    <path d="M20 44q30-16 60 0l-14 7q0 29-16 29T34 51z" fill="#8d8496"/>${eyes(54, 7)}`,
  donkey: `<path d="M36 40Q14 22 22 2q20 10 24 34M64 40Q86 22 78 2 58 12 54 36" fill="#9c9aa8"/><path d="M29 42q21-22 42 0l-3 36H32z" fill="#aeacba"/>
    <ellipse cx="50" cy="80" rx="22" ry="16" fill="#efe7dc"/>${eyes(52, 10)}<path d="M43 79v4M57 79v4"/>`,
  boar: `<path d="M14 10 36 22l14-10 14 10 22-12-2 30q14 48-34 50Q2 88 16 40z" fill="#94644a"/>${eyes(46, 16)}
    <ellipse cx="50" cy="69" rx="16" ry="12" fill="#e9a79a"/><path d="M32 80Q14 74 16 54q6 12 18 14zM68 80q18-6 16-26-6 12-18 14z" fill="#fff"/><path d="M44 67v4M56 67v4"/>`,
  cattle: `<path d="M30 32Q4 30 6 4q10 14 30 14M70 32Q96 30 94 4 84 18 64 18" fill="#f6e3b4"/><path d="M24 24q26-16 52 0l-2 46H26z" fill="#fffaf0"/>
    <path d="M52 17q14 0 24 7l-1 30Q50 56 52 17z" fill="#b9683a"/><rect x="20" y="60" width="60" height="33" rx="16" fill="#f3b0ac"/>${eyes(44, 14)}<path d="M40 74v5M60 74v5"/>`,
  dwarves: dwarf(CAPS[0]),
  ...Object.fromEntries(
    CAPS.map((cap, index) => [
      `dwarves-${index + 1}`,
      `${dwarf(cap)}<text x="50" y="38" fill="#1b1420" stroke="none" font-family="sans-serif" font-size="38" font-weight="700" text-anchor="middle">${index + 1}</text>`,
    ]),
  ),
  adventurers: `<path d="M26 44h48v22Q68 92 50 92T26 66z" fill="#f2bf96"/>${eyes(60, 11)}<path d="M41 76q9 7 18 0" fill="none"/>
    <path d="M60 28Q68 2 95 4 90 28 64 36z" fill="#f1eadb"/><path d="M2 50q10-12 22-14 4-24 26-24t26 24q12 2 22 14z" fill="#6fb85a"/><path d="M25 35h50" stroke="#f4c05a" stroke-width="6"/>`,
  goblin: `<path d="M28 44 2 26q2 30 26 36M72 44l26-18q-2 30-26 36" fill="#8ccb5e"/><ellipse cx="50" cy="54" rx="28" ry="34" fill="#8ccb5e"/>${eyes(47, 11)}<path d="M36 66q14 16 28 0z" fill="#fff"/>`,
  weapon: `<path d="M16 92 68 18" stroke="#c98d4e" stroke-width="11"/><path d="M44 22 60 8l14 18 22 4q0 32-28 40l-4-24z" fill="#dce6f2"/>`,
  treasure: `<path d="M8 48q0-30 26-30h32q26 0 26 30v38H8z" fill="#b0743a"/><path d="M8 50h84" stroke="#f4c05a" stroke-width="8"/><path d="M40 42h20v24H40z" fill="#ffe08f"/>`,
  stable: `<path d="M16 44h68v46H16z" fill="#d9583f"/><path d="M4 48 50 8l46 40z" fill="#f6e3b4"/><path d="M36 58h28v32H36zl28 32m0-32L36 90" fill="#f6e3b4"/>`,
  forest: `<path d="M44 74h12v20H44z" fill="#6b4526"/><path d="m50 6 24 36H62l24 36H14l24-36H26z" fill="#3f7d4a"/>`,
  mountain: `<path d="M4 86 36 20l18 32 12-18 30 52z" fill="#5d566e"/><path d="m36 20 11 20-11 6-10-5z" fill="#8d86a0" stroke="none"/>`,
  meadow: `<path d="M26 80 16 48m14 32 2-42m4 42 12-30M70 80l-6-24m12 24 10-28" stroke="#2f6a2c" stroke-width="7" fill="none"/><circle cx="32" cy="30" r="10" fill="#fff3a8"/>`,
  field: `<path d="M10 26q40-12 80 0M10 50q40-12 80 0M10 74q40-12 80 0" stroke="#c99a5e" stroke-width="9" fill="none"/>`,
  pasture: `<path d="M4 42h92v12H4zM4 66h92v12H4z" fill="#c98d4e"/><path d="M14 90V28l9-12 9 12v62zM68 90V28l9-12 9 12v62z" fill="#efcf95"/>`,
  cavern: `<path d="M6 88Q8 14 50 14t44 74z" fill="#a79dba"/><path d="M22 88q2-56 28-56t28 56z" fill="#2a2436"/>`,
  tunnel: `<path d="M22 88V28h56v60z" fill="#2a2436"/><path d="M12 90V30h12v60zM76 90V30h12v60zM6 16h88v14H6z" fill="#c98d4e"/>`,
  dwelling: `<path d="M8 24h12v62H8zM82 48h10v38H82z" fill="#b0743a"/><path d="M20 42h22v14H20z" fill="#fffaf0"/><path d="M20 56h20V46h42v28H20z" fill="#e8533f"/>`,
  workshop: `<path d="M4 28h88v14Q66 46 66 62l12 22H26l12-22q0-12-10-14Q10 44 4 28z" fill="#b4c2d6"/>`,
  points: `<path d="m50 6 13 29 32 3-24 22 7 32-28-17-28 17 7-32L5 38l32-3z" fill="#f4c05a"/>`,
};

const ALIASES = {
  "small-pasture": "pasture",
  "large-pasture": "pasture",
  "deep-tunnel": "tunnel",
  "ore-mine": "ore",
  "ruby-mine": "ruby",
  "last-treasure": "treasure",
  weapons: "weapon",
  furnish: "workshop",
  sow: "grain",
  breed: "sheep",
};

/** Puts the pictures in the page, for `use` and `icon` to refer to. */
export function installArt() {
  const symbols = Object.entries(PICTURES).map(
    ([name, shapes]) =>
      `<symbol id="caverna-${name}" viewBox="0 0 100 100"><g ${INK}>${shapes}</g></symbol>`,
  );
  const sheet = s("svg", { "aria-hidden": "true", width: 0, height: 0, display: "block" });
  sheet.innerHTML = symbols.join("");
  document.body.append(sheet);
}

/** A picture inside an SVG, `x` from its left. */
export const use = (name, x = 0) =>
  s("use", { href: `#caverna-${ALIASES[name] ?? name}`, x, width: 100, height: 100 });

export const icon = (name) =>
  s("svg.icon", { viewBox: "0 0 100 100", "aria-hidden": "true" }, use(name));
