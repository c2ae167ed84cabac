// Pixel art for the icons that only the web page uses. The letters are those of pictures.toml.

export const ICONS = {
  tick: {
    large: `
      ......gg
      .....ggg
      gg..ggg.
      gggggg..
      .gggg...
      ..gg....`,
  },
  undo: {
    large: `
      ...w.......
      ..ww.......
      .wwwwwwww..
      wwwwwwwwww.
      .wwwwwwwwww
      ..ww....www
      ...w....www
      .......wwww
      ...wwwwwww.
      ...wwwwww..`,
  },
  hourglass: {
    large: `
      sssssssssss
      .w.......w.
      .wuuuuuuuw.
      .wuuuuuuuw.
      ..wuuuuuw..
      ...wuuuw...
      ....wuw....
      ...w.u.w...
      ..w..u..w..
      .w...u...w.
      .w..uuu..w.
      .wuuuuuuuw.
      sssssssssss`,
  },
};
