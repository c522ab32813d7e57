// The cheap phone of the benchmarks.

export const CHEAP_PHONE = {
  viewport: { width: 390, height: 760 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
  reducedMotion: 'no-preference',
};

/** @type {(values: number[]) => string} */
export const medianText = (values) =>
  `median ${values.toSorted((a, b) => a - b)[values.length >> 1]} of ${values.join(' ')}`;
