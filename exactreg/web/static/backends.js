// The two places where Python may be: behind the server that sent the page, or in a worker.

import { settings, unpacked } from "exactreg/parts.js";

/** @returns {Backend} */
export function server() {
  return {
    ready: Promise.resolve(),
    patience: 700,
    async send(request, onProgress, stop) {
      const response = await fetch("call", { method: "POST", body: request, signal: stop }).catch(
        () => null,
      );
      if (!response?.ok || !response.body) {
        throw new Error(
          "exactreg is not answering. Run `exactreg app` again, and use the address that it " +
            "prints. Your work is kept.",
        );
      }
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = ""; ; ) {
        const { value, done } = await reader.read();
        if (done) throw new Error("exactreg was stopped before it had answered.");
        const [first, ...others] = value.split("\n");
        const lines = [rest + first, ...others];
        rest = lines.pop() ?? "";
        for (const message of lines.filter(Boolean).map((line) => JSON.parse(line))) {
          if (!message.progress) return message;
          onProgress(message.progress);
        }
      }
    },
  };
}

/** The runtime is at the end of the file, which may still be arriving. */
async function cargo() {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  await new Promise((resolve) => setTimeout(resolve, 50)); // so that the page is drawn first
  const parts = [...document.querySelectorAll("[data-part]")].map(async (element) => {
    const name = element.getAttribute("data-part") ?? "";
    return [name, await (await unpacked(name)).arrayBuffer()];
  });
  return Object.fromEntries(await Promise.all(parts));
}

/** @returns {Backend} */
export function worker() {
  /** @type {Worker} */
  let python;

  /**
   * @param {string | Record<string, ArrayBuffer>} message
   * @param {(text: string) => void} [onProgress]
   * @param {AbortSignal} [stop]
   * @returns {Promise<Values>}
   */
  function exchange(message, onProgress, stop) {
    return new Promise((resolve, reject) => {
      /** @param {string} why */
      const fail = (why) => reject(new Error(`Python stopped in this browser (${why}).`));
      python.onerror = (event) => fail(event.message ?? "it could not start");
      python.onmessage = ({ data }) => {
        if (data.progress) onProgress?.(data.progress);
        else if (data.fatal) fail(data.fatal);
        else resolve(data);
      };
      stop?.addEventListener("abort", () => reject(stop.reason));
      python.postMessage(message, typeof message === "string" ? [] : Object.values(message));
    });
  }

  async function start() {
    const parts = await cargo();
    python = new Worker(settings.worker, { type: "module" });
    await exchange(parts);
  }

  return {
    ready: start(),
    patience: 3000, // since starting again takes about as long
    async send(request, onProgress, stop) {
      try {
        return await exchange(request, onProgress, stop);
      } catch (error) {
        python.terminate();
        this.ready = start();
        throw error;
      }
    },
  };
}
