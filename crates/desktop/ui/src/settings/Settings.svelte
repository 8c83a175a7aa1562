<!-- @component The settings: a list of pages, and one of them. -->
<script lang="ts">
  import {
    ArrowLeft,
    Blocks,
    Bookmark,
    CalendarClock,
    ChartColumn,
    Cpu,
    Globe,
    Inbox,
    Plug,
    ShieldCheck,
    SlidersHorizontal,
    Webhook,
  } from 'lucide';
  import { untrack } from 'svelte';
  import Icon from '../controls/Icon.svelte';
  import Question from '../controls/Question.svelte';
  import { focused, isSpareEscape } from '../lib/keys';
  import { t } from '../lib/words.svelte';
  import { layout, PAGES, WORK_PAGES, type Page } from '../state/layout.svelte';
  import { session } from '../state/session.svelte';
  import InboxPage from '../tasks/InboxPage.svelte';
  import TasksPage from '../tasks/TasksPage.svelte';
  import UsagePage from '../tasks/UsagePage.svelte';
  import General from './General.svelte';
  import Hooks from './Hooks.svelte';
  import Memory from './Memory.svelte';
  import Models from './Models.svelte';
  import Security from './security/Security.svelte';
  import Servers from './servers/Servers.svelte';
  import Services from './Services.svelte';
  import Skills from './Skills.svelte';

  const PARTS = {
    general: { icon: SlidersHorizontal, Content: General },
    models: { icon: Cpu, Content: Models },
    security: { icon: ShieldCheck, Content: Security },
    memory: { icon: Bookmark, Content: Memory },
    servers: { icon: Plug, Content: Servers },
    skills: { icon: Blocks, Content: Skills },
    hooks: { icon: Webhook, Content: Hooks },
    services: { icon: Globe, Content: Services },
    inbox: { icon: Inbox, Content: InboxPage },
    tasks: { icon: CalendarClock, Content: TasksPage },
    usage: { icon: ChartColumn, Content: UsagePage },
  };

  const { page }: { page: Page } = $props();
  const { Content } = $derived(PARTS[page]);
  /** Usage is in both lists, so the list is the one in which the frame was opened. */
  const isAboutWork = untrack(() => page === 'inbox' || page === 'tasks');
  const pages = $derived.by((): readonly Page[] => {
    if (isAboutWork) return WORK_PAGES;
    if (!session.folder) return ['general', 'models'];
    // What is set up during the tour would be gone with it.
    return session.folder.tour ? ['general', 'security'] : [...PAGES, 'usage'];
  });

  /** Where the user wants to go from a form that is half filled in. */
  let leaving = $state<{ to: Page | undefined }>();

  function go(to: Page | undefined) {
    if (to !== page && document.querySelector('.settings [data-unsaved=true]')) leaving = { to };
    else layout.settings = to;
  }

  function closeOnEscape(event: KeyboardEvent) {
    if (!isSpareEscape(event)) return;
    // Or the same key would close the question that it opens.
    event.preventDefault();
    go(undefined);
  }
</script>

<svelte:window onkeydown={closeOnEscape} />

<div class={['settings', { narrow: layout.narrow }]}>
  <nav
    aria-label={t(isAboutWork ? 'ui-page-tasks' : 'ui-settings')}
    style:--width="{layout.kept.sidebarWidth}px"
  >
    <button class="back option muted" onclick={() => go(undefined)}>
      <Icon icon={ArrowLeft} />{t('ui-back')}
      {#if session.chat?.cards.length}<span class="badge ask">{t('ui-chat-asks')}</span>{/if}
    </button>
    <div class="pages">
      {#each pages as one (one)}
        <button class="option" data-page={one} aria-current={one === page} onclick={() => go(one)}>
          <span class="muted"><Icon icon={PARTS[one].icon} /></span>{t(`ui-page-${one}`)}
        </button>
      {/each}
    </div>
  </nav>
  {#key page}
    <main>
      <div class="page">
        <h1 tabindex="-1" {@attach focused}>{t(`ui-page-${page}`)}</h1>
        <Content />
      </div>
    </main>
  {/key}
</div>
{#if leaving}
  <Question
    title={t('ui-unsaved-title')}
    yes={t('ui-discard')}
    danger
    onyes={() => (layout.settings = leaving?.to)}
    onclose={() => (leaving = undefined)}
  >
    <p class="muted">{t('ui-unsaved-means')}</p>
  </Question>
{/if}

<style>
  .settings {
    display: flex;
    height: 100%;
  }

  nav {
    flex: none;
    width: var(--width);
    padding: 10px 8px;
    border-right: 1px solid var(--line);
    background: var(--side);
  }

  .back {
    margin-bottom: 10px;
  }

  .pages {
    display: grid;
    gap: 2px;
  }

  main {
    position: relative;
    flex: 1;
    overflow: auto;
    /* Otherwise WebKit paints all of it again after each key. */
    contain: strict;
  }

  .page {
    max-width: 800px;
    margin: 0 auto;
    padding: 44px 32px 64px;
  }

  h1 {
    margin-bottom: 4px;
    outline: none;
    font-size: 24px;
    letter-spacing: -0.02em;
  }

  .page > :global(.lead) {
    color: var(--muted);
    overflow-wrap: anywhere;
  }

  .narrow {
    flex-direction: column;

    nav {
      width: auto;
      border-right: 0;
      border-bottom: 1px solid var(--line);
    }

    .option {
      width: auto;
      margin: 0;
    }

    .pages {
      display: flex;
      flex-wrap: wrap;
      margin-top: 4px;
    }

    .page {
      padding: 20px 16px 40px;
    }
  }
</style>
