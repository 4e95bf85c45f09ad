/** A frame that is not laid out yet has no width. */
export const windowWidth = (): number => innerWidth || screen.width;
