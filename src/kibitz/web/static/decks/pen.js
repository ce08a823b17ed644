// The few strokes that every deck is drawn with. Each returns SVG text. A card is 250 wide and 350 high.

export const INK = "#211d26";
export const IVORY = "#fffdf7";
export const GOLD = "#e6b13e";
export const RED = "#c5202f";
export const BLUE = "#244a8f";
export const GREEN = "#1f7442";
export const STEEL = "#cfd9e2";
export const WOOD = "#94592b";

/** A filled path with an ink outline. @type {(path: string, fill: string) => string} */
export const shape = (path, fill) => `<path d="${path}" fill="${fill}" stroke="${INK}"/>`;

/** A filled path with no outline. @type {(path: string, fill: string) => string} */
export const wash = (path, fill) => `<path d="${path}" fill="${fill}" fill-rule="evenodd"/>`;

/** @type {(path: string, colour?: string, width?: number) => string} */
export const line = (path, colour = INK, width = 1.6) =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;

/** A thick line with an ink outline: a staff, a sleeve or a hem.
 * @type {(path: string, colour: string, width: number) => string} */
export const band = (path, colour, width) => line(path, INK, width + 3.2) + line(path, colour, width);

/** A row of dots along a path. @type {(path: string, colour: string, size: number, gap?: number) => string} */
export const beads = (path, colour, size, gap = size * 2) =>
  `<g stroke-dasharray="0 ${gap}">${line(path, colour, size)}</g>`;

/** The path of a circle. @type {(radius: number, x?: number, y?: number) => string} */
export const circle = (radius, x = 0, y = 0) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0Z`;

/** The path of a rectangle centred on the card. @type {(inset: number, radius: number) => string} */
export function panel(inset, radius) {
  const [x, y, corner] = [125 - inset - radius, 175 - inset - radius, `a${radius} ${radius} 0 0 1`];
  return `M${-x} ${-y - radius}H${x}${corner} ${radius} ${radius}V${y}${corner} ${-radius} ${radius}
    H${-x}${corner} ${-radius} ${-radius}V${-y}${corner} ${radius} ${-radius}Z`;
}

/** The path of a star. @type {(points: number, outer: number, inner: number) => string} */
export function star(points, outer, inner) {
  const corners = Array.from({ length: 2 * points }, (_, step) => {
    const [angle, radius] = [(step * Math.PI) / points, step % 2 ? inner : outer];
    return `${(radius * Math.sin(angle)).toFixed(1)} ${(-radius * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${corners.join("L")}Z`;
}

/** @type {(x: number, y: number, art: string, scale?: number, degrees?: number) => string} */
export const at = (x, y, art, scale = 1, degrees = 0) =>
  `<g transform="translate(${x} ${y})rotate(${degrees})scale(${scale})">${art}</g>`;

/** @type {(art: string) => string} */
const flipped = (art) => `<g transform="scale(-1 1)">${art}</g>`;

/** The art and its reflection. @type {(art: string) => string} */
export const mirrored = (art) => art + flipped(art);

/** Copies of the art, evenly turned about the centre. @type {(copies: number, art: string) => string} */
export const around = (copies, art) =>
  Array.from({ length: copies }, (_, copy) => at(0, 0, art, 1, (360 * copy) / copies)).join("");

/** @type {(name: string, path: string, art: string) => string} */
export const clipped = (name, path, art) =>
  `<clipPath id="${name}"><path d="${path}"/></clipPath><g clip-path="url(#${name})">${art}</g>`;

/** A path filled with a square tile, which is drawn about its own centre.
 * @type {(name: string, path: string, size: number, tile: string) => string} */
export const tiled = (name, path, size, tile) =>
  `<pattern id="${name}" x="${size / 2}" y="${size / 2}" width="${size}" height="${size}" patternUnits="userSpaceOnUse">
    ${at(size / 2, size / 2, tile)}</pattern>${wash(path, `url(#${name})`)}`;

/** A flower of radius 20. @type {(petals: number, colour: string, heart: string) => string} */
export const rosette = (petals, colour, heart) =>
  around(petals, shape("M0 0C-11-9-8-18 0-20C8-18 11-9 0 0Z", colour)) + shape(circle(5.5), heart);

/** The address of a picture whose origin is its centre.
 * @type {(width: number, height: number, art: string) => string} */
export function picture(width, height, art) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${-width / 2} ${-height / 2} ${width} ${height}"
    stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round">${art}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
