/** What each colour number looks like. The server draws its pictures by the same formulas. */

/** @typedef {[red: number, green: number, blue: number]} Rgb */
/** @typedef {keyof typeof PALETTES} Palette */
/** @typedef {Map<number, Rgb>} Legend A game's own colours, which beat the palette's. */

/** @type {Rgb} */
export const PAPER = [0xf7, 0xf4, 0xec];
/** @type {Rgb} */
const INK = [0x24, 0x21, 0x3a];

/** @satisfies {Record<string, (color: number, colors: number) => Rgb>} */
const PALETTES = {
  studio(color, colors) {
    if (color === 0) return [...PAPER];
    if (color === colors - 1) return [...INK];
    const lightness = colors <= 32 && color % 2 === 0 ? 0.46 : 0.6;
    return hsl(((color - 1) / (colors - 2)) * 360, 0.8, lightness);
  },
  wheel: (color, colors) => hsl((color / colors) * 360, 1, 0.5),
  band: (color, colors) => hsl((color / colors) * 50 + 150, 1, 0.5),
};

/**
 * @param {Palette} palette
 * @param {number} color From 0 to `colors - 1`.
 * @param {number} colors
 * @param {Legend} [legend]
 * @returns {Rgb}
 */
export function colorOf(palette, color, colors, legend) {
  return legend?.get(color) ?? PALETTES[palette](color, colors);
}

/**
 * @param {Palette} palette
 * @param {number} color
 * @param {number} colors
 * @param {Legend} [legend]
 */
export function cssColorOf(palette, color, colors, legend) {
  return `rgb(${colorOf(palette, color, colors, legend).join(" ")})`;
}

/**
 * @param {string | null} name
 * @returns {name is Palette}
 */
export function isPalette(name) {
  return name !== null && Object.hasOwn(PALETTES, name);
}

/**
 * Up to `most` colour numbers, evenly spread from the first to the last.
 * @param {number} colors
 * @param {number} most
 */
export function spread(colors, most) {
  const length = Math.min(colors, most);
  return Array.from({ length }, (_, step) => Math.round((step * (colors - 1)) / (length - 1)));
}

/**
 * @param {number} hue In degrees.
 * @param {number} saturation From 0 to 1.
 * @param {number} lightness From 0 to 1.
 * @returns {Rgb}
 */
function hsl(hue, saturation, lightness) {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  /** @param {number} turn Where the channel's own hue lies, in twelfths of the wheel. */
  const channel = (turn) => {
    const twelfths = (turn + hue / 30) % 12;
    const darkness = Math.max(-1, Math.min(twelfths - 3, 9 - twelfths, 1));
    return Math.round((lightness - reach * darkness) * 255);
  };
  return [channel(0), channel(8), channel(4)];
}
