// The build puts this in place of Node's `Buffer.from`, with which runtime/program/protocol.ts encodes text.
const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

export { encode as 'Buffer.from' };
