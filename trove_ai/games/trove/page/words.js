// What things are called. What they do comes from the server: in its glossary, and with the view.
import { call } from "../../api.js";
import { capital } from "../../text.js";

export const GLOSSARY = await call("games/trove/glossary");
export const { tiles: CONTENTS, monsters: MONSTERS } = GLOSSARY;

export const goal = (seat, seats) =>
  (seats.includes("dragon") && GLOSSARY.goals_with_dragon[seat]) || GLOSSARY.goals[seat];

export const pieceName = (piece) => MONSTERS[piece]?.name ?? `${piece} tribe`;

export const gemName = (gem) => (gem === "trap" ? "the Trap" : `the gem worth ${gem}`);

export const shapeName = (shape) => shape.replace("-", " ");

const cardName = ({ effect, amount, number }) =>
  number ? `card ${number}` : amount ? `${effect} ${amount}` : effect;

export const ability = (card, view) => capital(view.words.level_cards[cardName(card)]);

export const caveCard = (card, view) => capital(view.words.cave_cards[cardName(card)]);

export const seatName = (seat) => capital(seat);
