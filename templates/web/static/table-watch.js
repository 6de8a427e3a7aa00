// Learns that the game has changed: by a request that the server holds until then, or else by polling.

const SOON = 150; // milliseconds
const USUAL = 4000;
const HIDDEN = 60000;
const LONGEST_HOLD = 35000; // a little over the server's

export class Watch {
  // `onChanged` fetches the fresh page, and `onReachable` is told whether the server answers.
  constructor(table, onChanged, onReachable) {
    Object.assign(this, { table, onChanged, onReachable, mayHold: true });
    document.addEventListener("visibilitychange", () => this.restart());
    addEventListener("online", () => this.restart());
    this.restart();
  }

  stop() {
    clearTimeout(this.timer);
    this.request?.abort();
  }

  restart(pause = SOON) {
    this.stop();
    this.timer = setTimeout(() => this.look(), pause);
  }

  async look() {
    const { signal } = (this.request = new AbortController());
    // A browser has few connections for one site, so hidden tabs hold none.
    const holds = this.mayHold && !document.hidden;
    const began = Date.now();
    this.timer = setTimeout(() => this.restart(), LONGEST_HOLD); // a connection may die in silence
    let hasChanged = false;
    try {
      hasChanged = await this.isOutdated(holds, signal);
      if (hasChanged) await this.onChanged(signal);
      this.mayHold = true;
      this.onReachable(true);
    } catch {
      if (signal.aborted) return;
      hasChanged = this.mayHold = false;
      if (!holds) this.onReachable(false);
    }
    if (signal.aborted) return;
    // An early answer with no news was not held, so the next request waits.
    const pause = hasChanged ? SOON : USUAL - (Date.now() - began);
    this.restart(document.hidden ? HIDDEN : Math.max(pause, SOON));
  }

  async isOutdated(holds, signal) {
    const { url, version } = this.table.dataset;
    const response = await fetch(`${url}/version${holds ? `?after=${version}` : ""}`, { signal });
    if (response.redirected || response.status === 404) {
      this.stop();
      location.assign(url);
      return false;
    }
    return String((await response.json()).version) !== version;
  }
}
