/** Scrolls once the page is drawn. The pitch is last, so that it wins where room is short. */
export function revealPitch(block: 'nearest' | 'start' = 'nearest'): void {
  requestAnimationFrame(() => {
    for (const part of ['.sensed', '.transport', '.pitch'])
      document.querySelector(part)?.scrollIntoView({ block });
  });
}
