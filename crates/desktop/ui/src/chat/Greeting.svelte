<!-- @component A chat that has not begun, with ways to begin it. -->
<script lang="ts">
  import { FolderTree, Lightbulb, ListChecks } from 'lucide';
  import Icon from '../controls/Icon.svelte';
  import { nameOf } from '../lib/paths';
  import { t } from '../lib/words.svelte';
  import { attempt } from '../lib/work.svelte';
  import type { OpenFolder } from '../protocol';
  import Logo from '../start/Logo.svelte';
  import type { Chat } from '../state/chat.svelte';
  import Markdown from '../text/Markdown.svelte';

  const STARTERS = { overview: Lightbulb, open: ListChecks, tidy: FolderTree };

  const { chat, folder }: { chat: Chat; folder: OpenFolder } = $props();
  const { mode } = $derived(chat.info);
</script>

<div class="scroll">
  <div class="greeting">
    <Logo size={44} />
    {#if folder.tour}
      <h2>{t('ui-tour-title')}</h2>
      <div class="lead muted"><Markdown text={t('tour-welcome')} /></div>
    {:else}
      <h2>{t('ui-greeting', { folder: nameOf(folder.path) })}</h2>
      <p class="lead muted">
        {t('ui-greeting-mode', { mode: t(`mode-${mode}`), means: t(`mode-${mode}-means`) })}
      </p>
      <div class="starters row wrap">
        {#each Object.entries(STARTERS) as [name, icon] (name)}
          <button class="starter button" onclick={() => attempt(chat.send(t(`ui-starter-${name}-prompt`)))}>
            <span class="muted"><Icon {icon} /></span>{t(`ui-starter-${name}`)}
          </button>
        {/each}
      </div>
    {/if}
  </div>
</div>

<style>
  .scroll {
    display: grid;
    flex: 1;
    overflow: auto;
  }

  .greeting {
    display: grid;
    justify-items: center;
    max-width: var(--column);
    margin: auto;
    padding: 0 24px 40px;
    overflow-wrap: anywhere;
    text-align: center;
  }

  h2 {
    margin: 16px 0 6px;
    font-size: 24px;
    letter-spacing: -0.02em;
    line-height: 1.25;
  }

  .lead {
    max-width: 56ch;
    font-size: 15px;
  }

  .starters {
    justify-content: center;
    margin-top: 26px;
  }

  .starter {
    min-height: 36px;
    padding: 0 14px 0 12px;
    border-radius: 18px;
    font-weight: 400;
  }
</style>
