// WebAssembly and other binary files, which the bundles hold gzipped and in base 64.

export function unpack(name: string, packed: string): Response {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const body = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(body, {
    headers: name.endsWith('.wasm') ? { 'Content-Type': 'application/wasm' } : {},
  });
}

/** Throws with the reason. Pyodide would only log it, and then wait for ever. */
export function checkWebAssembly(): void {
  const emptyModule = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
  try {
    new WebAssembly.Module(emptyModule);
  } catch {
    throw new Error(
      "WebAssembly is switched off in this browser, or the server's Content-Security-Policy lacks 'wasm-unsafe-eval'.",
    );
  }
}
