// Small pieces of sentences.
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** The server words a refusal as a clause. */
export const sentence = (clause) => capital(clause).replace(/\.?$/, ".");

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (words) => new Intl.ListFormat("en-GB").format(words.map(String));

/** Never rounds a chance to 0% or 100% unless it is that. */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 0) return "<1%";
  return rounded === 100 && chance < 0.9999 ? ">99%" : `${rounded}%`;
}
