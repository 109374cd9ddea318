import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { dist, root } from './paths.ts';

/** Draws every PNG that the window, the tray and the installers need from the one SVG. */
export async function drawIcons(): Promise<void> {
  await initWasm(await readFile(new URL(import.meta.resolve('@resvg/resvg-wasm/index_bg.wasm'))));
  const icon = await readFile(join(root, 'build/icons/icon.svg'), 'utf8');
  // macOS takes only the outline from a menu bar image, so this one is the drawing without its tile.
  const glyph = icon.replace(/<rect id="tile".*?\/>/, '').replace('viewBox="0 0 64 64"', 'viewBox="11 11 42 42"');

  const images: [name: string, svg: string, pixels: number][] = [
    ['app', icon, 1024],
    ['tray', icon, 16],
    ['tray@2x', icon, 32],
    ['trayTemplate', glyph, 16],
    ['trayTemplate@2x', glyph, 32],
  ];
  await mkdir(join(dist, 'icons'), { recursive: true });
  for (const [name, svg, pixels] of images) {
    const png = new Resvg(svg, { fitTo: { mode: 'width', value: pixels } }).render().asPng();
    await writeFile(join(dist, 'icons', `${name}.png`), png);
  }
}
