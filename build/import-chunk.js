// This text is put into each file of the bundle that loads chunks, and its `import()` calls are redirected here.
//
// Node remembers a module that it could not read as broken, for as long as the process lives. A moment without file
// descriptors would thus break a feature until a restart. So this first makes sure that there are enough to read the
// chunk and those that it imports. If not, it fails before Node has tried, and the next call can succeed.
const importedChunks = new Set();
/** @param {string} path */
// eslint-disable-next-line @typescript-eslint/no-unused-vars
async function importChunk(path) {
  if (!importedChunks.has(path)) {
    const { openSync, closeSync } = process.getBuiltinModule('fs');
    const descriptors = [];
    try {
      while (descriptors.length < 24) descriptors.push(openSync(process.execPath, 'r'));
    } catch (error) {
      if (error instanceof Error && /^E[MN]FILE/.test(error.message)) throw error;
    } finally {
      for (const descriptor of descriptors) closeSync(descriptor);
    }
  }
  const chunk = await import(path);
  importedChunks.add(path);
  return chunk;
}
