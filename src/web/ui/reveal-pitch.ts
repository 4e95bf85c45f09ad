/** Scrolls no further than it must, once the page is drawn. The pitch is last, so that it wins where room is short. */
export function revealPitch(): void {
  requestAnimationFrame(() => {
    for (const part of ['.sensed', '.transport', '.pitch'])
      document.querySelector(part)?.scrollIntoView({ block: 'nearest' });
  });
}
