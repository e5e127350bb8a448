/** Which of the theme's category colours each name holds. */
export type Palette = ReadonlyMap<string, number>;

const COLOURS = 12;

/**
 * Gives the leading names a colour each. A name keeps its colour however its rank moves, and loses it only
 * when it has left the leaders and a newcomer finds none free. That also bounds the palette.
 */
export function assignColours(before: Palette, names: readonly string[]): Palette {
  const leaders = [...new Set(names)].slice(0, COLOURS);
  // By name and not by rank, so that two screens opened at different times agree.
  const newcomers = leaders.filter((name) => !before.has(name)).sort();
  if (newcomers.length === 0) return before;

  const palette = new Map(before);
  const retired = [...before.keys()].filter((name) => !leaders.includes(name));
  for (const name of newcomers) {
    if (palette.size === COLOURS) palette.delete(retired.shift() ?? "");
    const taken = new Set(palette.values());
    let colour = 0;
    while (taken.has(colour)) colour++;
    palette.set(name, colour);
  }
  return palette;
}

/** The name of the theme colour for `name`. */
export function colourOf(palette: Palette, name: string): string {
  return `category-${palette.get(name) ?? "other"}`;
}
