// A game's frames from one point of view, fetched a page at a time as they are wanted.
const PAGE = 25;

export function createReel(ask, seat) {
  const pages = new Map();
  const steps = [];

  function page(number) {
    if (!pages.has(number)) {
      const loading = ask("/frames", { query: { seat, start: number * PAGE, count: PAGE } });
      loading.then(
        ({ frames }) => frames.forEach(({ step }) => (steps[step.index] = step)),
        () => pages.delete(number),
      );
      pages.set(number, loading);
    }
    return pages.get(number);
  }

  return {
    frame: async (index) => (await page(Math.floor(index / PAGE))).frames[index % PAGE],

    /** The unbroken run of loaded steps that ends at `index`. */
    stepsTo(index) {
      let first = index;
      while (steps[first - 1]) first -= 1;
      return steps.slice(first, index + 1);
    },

    /** Loads the page before that of `index`, so that the log is never short. True if it was new. */
    async loadBefore(index) {
      const earlier = Math.floor(index / PAGE) - 1;
      if (earlier < 0 || steps[earlier * PAGE]) return false;
      await page(earlier);
      return true;
    },
  };
}
