// Python, running inside the browser and apart from the page, so that the page never freezes.

const HOME = "https://exactreg.invalid/"; // no such place: what is asked of it comes from memory

/** @param {Record<string, ArrayBuffer>} parts */
async function start(parts) {
  /** @param {string} name */
  const load = (name) => {
    const text = new TextDecoder().decode(parts[name]);
    return import(`data:text/javascript,${encodeURIComponent(text)}`);
  };
  globalThis.fetch = async (address) =>
    new Response(parts[String(address).replace(HOME, "")], {
      headers: { "Content-Type": "application/wasm" },
    });
  const { loadPyodide } = await load("pyodide.mjs");
  const python = await loadPyodide({
    indexURL: HOME,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    createPyodideModule: (await load("pyodide.asm.mjs")).default,
    fsInit(/** @type {Values} */ disk) {
      const library = JSON.parse(new TextDecoder().decode(parts["library.json"]));
      for (const [name, text] of Object.entries(library)) {
        const path = `/python/${name}`;
        disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        disk.writeFile(path, new TextEncoder().encode(text));
      }
    },
    env: { PYTHONPATH: "/python", PYTHONDONTWRITEBYTECODE: "1" },
  });
  const calls = python.pyimport("exactreg.web.calls");
  calls.warm_up();
  return calls.answer;
}

/** @type {(request: string, onProgress: (text: string) => void) => string} */
let answer;

addEventListener("message", async ({ data }) => {
  try {
    if (typeof data === "string") {
      postMessage(JSON.parse(answer(data, (progress) => postMessage({ progress }))));
    } else {
      answer = await start(data);
      postMessage({});
    }
  } catch (error) {
    postMessage({ fatal: String(error) });
  }
});
