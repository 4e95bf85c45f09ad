// What the lab's scripts take on the command line.

/** The number of games given as a script's argument. It must be even, since games come in pairs. */
export function gamesAsked(byDefault: number): number {
  const games = Number(process.argv[2] ?? byDefault);
  if (Number.isInteger(games / 2) && games > 0) return games;
  console.error(`The number of games must be even and above 0, not ${process.argv[2]}.`);
  return process.exit(2);
}
