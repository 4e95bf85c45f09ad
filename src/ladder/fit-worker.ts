// The thread that fits a ladder's ratings, so that the server goes on answering.
import { parentPort } from 'node:worker_threads';
import { LadderFit, type RatedGame } from './fit.ts';

/** Only a request for ratings is answered. */
export type FitRequest =
  { readonly games: readonly RatedGame[] } | { readonly wanted: readonly number[]; readonly anchor?: number };

const port = parentPort as NonNullable<typeof parentPort>;
const fit = new LadderFit();

port.on('message', (request: FitRequest) => {
  if ('games' in request) fit.add(request.games);
  else port.postMessage(fit.ratings(request.wanted, request.anchor));
});
