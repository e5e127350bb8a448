import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { messageOf, Problem, send } from "./api";
import { Brand } from "./Brand";
import { poll } from "./poll";
import { checkSession, type Role, role } from "./session";
import { words } from "./words";

const RETRY_MS = 2000;

function holds(needed: Role): boolean {
  return role.value === needed || role.value === "admin";
}

/** Shows its children to a viewer who holds the role, and asks anyone else for a token. */
export function Gate({ needs, children }: { needs: Role; children: ComponentChildren }) {
  const unknown = role.value === "unknown";
  useEffect(() => (unknown ? poll(checkSession, RETRY_MS) : undefined), [unknown]);

  if (holds(needs)) return <>{children}</>;
  return unknown ? <Waiting /> : <SignIn needs={needs} />;
}

export function Waiting({ children }: { children?: ComponentChildren }) {
  return (
    <main class="doorway waiting">
      <Brand />
      {children ?? <p role="status">{words.value.unreachable}</p>}
    </main>
  );
}

function SignIn({ needs }: { needs: Role }) {
  const token = useSignal("");
  const failure = useSignal<string | null>(null);
  const t = words.value;

  async function submit(event: Event) {
    event.preventDefault();
    try {
      await send("POST", "api/session", { token: token.value.trim() });
      await checkSession();
      if (!holds(needs)) failure.value = t.wrongToken;
    } catch (error) {
      failure.value = error instanceof Problem && error.status === 401 ? t.wrongToken : messageOf(error);
    }
  }

  return (
    <main class="doorway">
      <Brand />
      <form class="card" onSubmit={submit}>
        <p>{t.askForToken[needs]}</p>
        <label class="field">
          {t.token}
          <input
            type="password"
            required
            autocomplete="current-password"
            onInput={(event) => {
              token.value = event.currentTarget.value;
            }}
          />
        </label>
        {failure.value && (
          <p class="failure" role="alert">
            {failure.value}
          </p>
        )}
        <button type="submit" class="button primary">
          {t.signIn}
        </button>
      </form>
    </main>
  );
}
