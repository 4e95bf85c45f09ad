// What scripts/build-web.js supplies.

declare module '*.css';
declare module '*.svg' {
  const dataUrl: string;
  export default dataUrl;
}

declare const WORKER_SCRIPT: string;
declare const FRAME_SCRIPT: string;
declare const STARTER_TEAM: string;

interface ApiEntry {
  readonly name: string;
  /** What follows the name in its declaration. */
  readonly signature: string;
  readonly doc: string;
}
/** The members of the contract's interfaces and the kit's exports, read from their declarations. */
declare const API: Readonly<
  Record<'View' | 'Setup' | 'Draw' | 'Field' | 'Players' | 'kit', readonly ApiEntry[]>
>;
