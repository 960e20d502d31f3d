// What each space and furnishing does. Their figures come from the view's components.
import { goodsText } from "./words.js";

const SPACES = {
  "ruby-mining": "+{bonus} if you have a ruby mine",
  housework: "+{bonus}; furnish a cavern",
  "slash-and-burn": "Lay meadow + field, then sow",
  excavation: "Dig cavern + tunnel, or two caverns",
  "starting-player": "+{bonus}; go first next round",
  logging: "Expedition: 1 pick",
  growth: "{bonus}; or a child",
  "weekly-market": "+{bonus}; buy goods with gold",
  "hardware-rental": "+{bonus}; expedition: 2 picks, then sow",
  "fence-building": "Fence pastures",
  extension: "Meadow + field with wood, or cavern + tunnel with stone",
  blacksmithing: "Forge a weapon, then expedition: 3 picks",
  "ore-mine-construction": "Ore mine with {bonus}, then expedition: 2 picks",
  "wish-for-children": "A child, or a dwelling",
  "urgent-wish-for-children": "A dwelling, then a child; or {bonus}",
  "ruby-mine-construction": "Ruby mine; +{bonus} if on a deep tunnel",
  "family-life": "A child, and sow",
  exploration: "Expedition: 4 picks",
  "ore-trading": "Up to 3 times: 2 ore for {bonus}",
  adventure: "Forge a weapon, then two expeditions of 1 pick",
  "ruby-delivery": "+{bonus} if you have two ruby mines",
};
const FAMILIES = [
  [/^ore-(mining|delivery)/, "+{bonus} for each ore mine"],
  [/clearing|sustenance/, "+{bonus}; lay meadow + field"],
  [/farming/, "Build pastures and a stable, then take the animals"],
  [/drift/, "+{bonus}; dig cavern + tunnel"],
  [/imitation/, "Copy a rival's space for {fee} food"],
];

export function spaceEffect(name, { components, seats }) {
  const { bonus, fee } = components.spaces[name].find(({ players }) =>
    players.includes(seats.length),
  );
  const words = SPACES[name] ?? FAMILIES.find(([pattern]) => pattern.test(name))?.[1] ?? "+{bonus}";
  const given = goodsText(bonus);
  const fitting = given ? words : words.replace(/^\+\{bonus\}(; )?/, "");
  return fitting.replace("{bonus}", given).replace("{fee}", fee);
}

const DWELLINGS = {
  "entry-dwelling": "Room for 2 people, and 2 animals of a kind",
  dwelling: "Room for 1 person",
  "simple-dwelling-a": "Room for 1 person",
  "simple-dwelling-b": "Room for 1 person",
  "mixed-dwelling": "Room for 1 person, and 2 animals of a kind",
  "couple-dwelling": "Room for 2 people",
  "additional-dwelling": "Room for a sixth person only",
};
const WORKSHOPS = {
  "cuddle-room": "Holds a sheep for each person",
  "breakfast-room": "Holds 3 cattle",
  "stubble-room": "Each unsown field holds an animal",
  "work-room": "Tunnels can be furnished",
  "guest-room": "Do both sides of a space's “or”",
  "office-room": "Twin tiles may hang over the edge, earning 2 gold",
  carpenter: "1 wood off furnishings and pastures",
  "stone-carver": "2 stone now; 1 stone off furnishings and stables",
  blacksmith: "2 ore now; 2 ore off forging",
  miner: "Each round, 1 ore for each donkey in an ore mine",
  builder: "Ore can replace 1 wood and 1 stone of a furnishing's price",
  trader: "Trade 2 gold for a wood, a stone and an ore",
  "wood-supplier": "1 wood in each of the next 7 rounds",
  "stone-supplier": "1 stone in each of the next 5 rounds",
  "ruby-supplier": "1 ruby in each of the next 4 rounds",
  "dog-school": "1 wood with each new dog",
  quarry: "1 stone with each donkey born",
  seam: "1 ore with each new stone",
  "slaughtering-cave": "1 more food for each animal converted",
  "cooking-cave": "Trade a grain and a vegetable for 5 food",
  "working-cave": "One person may eat 1 wood, 1 stone or 2 ore",
  "mining-cave": "1 food off feeding for each donkey in a mine",
  "breeding-cave": "1, 2, 3 or 5 food when 1 to 4 animals are born",
  "peaceful-cave": "Trade a weapon for its strength in food",
};
const BONUSES = {
  "weaving-parlor": "1 food a sheep now; 1 point for every 2 sheep",
  "milking-parlor": "For each head of cattle, 1 food now and 1 point",
  "state-parlor": "For each dwelling beside it, 2 food now and 4 points",
  "hunting-parlor": "Trade 2 boars for 2 gold and 2 food",
  "beer-parlor": "Trade 2 grain for 3 gold or 4 food",
  "blacksmithing-parlor": "Trade a ruby and an ore for 2 gold and 1 food",
  "stone-storage": "1 point a stone",
  "ore-storage": "1 point for every 2 ore",
  "spare-part-storage": "Trade a wood, a stone and an ore for 2 gold",
  "main-storage": "2 points for each parlor, storage and chamber",
  "weapon-storage": "3 points a weapon",
  "supplies-storage": "8 points if everyone is armed",
  "broom-chamber": "5 points for five people, 10 for six",
  "treasure-chamber": "1 more point a ruby",
  "food-chamber": "2 points for each pair of a grain and a vegetable",
  "prayer-chamber": "8 points if nobody is armed",
  "writing-chamber": "Cancels up to 7 minus points",
  "fodder-chamber": "1 point for every 3 farm animals",
};

export const TILE_EFFECTS = { ...DWELLINGS, ...WORKSHOPS, ...BONUSES };

/** Also the name of the tile's picture. */
export const tileFamily = (tile) =>
  tile in DWELLINGS ? "dwelling" : tile in WORKSHOPS ? "workshop" : "points";

export const TERRAIN_EFFECTS = {
  forest: "Clear it with meadows and fields, starting beside the entry dwelling",
  mountain: "Dig caverns and tunnels into it, next to those that you have",
  meadow: "Fence it to keep animals, or let dogs watch sheep on it",
  field: "Sow it, and reap one crop at each harvest",
  "small-pasture": "Holds 2 animals of a kind, doubled by a stable",
  "large-pasture": "Its two cells hold 4 animals of a kind, doubled by each stable",
  cavern: "Ready for a furnishing",
  tunnel: "Two that touch can become an ore mine, and one a ruby mine",
  "deep-tunnel": "A ruby mine built here brings a ruby",
  "ore-mine": "Brings more ore at the ore spaces, and holds a donkey",
  "ruby-mine": "Brings more rubies at the ruby spaces, and holds a donkey",
};
