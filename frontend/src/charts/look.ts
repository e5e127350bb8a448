/** The style sheet's colours and scale, which a canvas cannot inherit. */
export interface Look {
  readonly fontFamily: string;
  /** The value of a custom property, such as `accent`, made see-through by `opacity`. */
  colour(name: string, opacity?: number): string;
  /** Pixels in so many rem, so that charts grow with the rest of a 4K wall. */
  rem(size: number): number;
}

export function readLook(): Look {
  const style = getComputedStyle(document.body);
  const remPx = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return {
    fontFamily: style.fontFamily,
    colour(name, opacity = 1) {
      const alpha = Math.round(opacity * 255).toString(16);
      return style.getPropertyValue(`--${name}`).trim() + alpha.padStart(2, "0");
    },
    rem: (size) => size * remPx,
  };
}
