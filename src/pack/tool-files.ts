// It needs no Node, since a league's page leaves the same files out of an upload.

/** What systems and tools leave among people's files. A search for teams passes over it in silence. */
export function isToolFile(name: string): boolean {
  return /^(\._|\.#|~\$)|^(\.DS_Store|\.git\w*|\.idea|\.vscode|\.venv|\.\w+_cache|__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini)$|\.d\.[cm]?ts$|\.swp$/i.test(
    name,
  );
}
