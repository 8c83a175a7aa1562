<!-- @component A block of code in Markdown, which can be copied. -->
<script lang="ts">
  import CopyButton from '../controls/CopyButton.svelte';
  import Scroller from '../controls/Scroller.svelte';
  import { t } from '../lib/words.svelte';
  import Code from './Code.svelte';

  const { language, text }: { language: string; text: string } = $props();
</script>

<figure>
  <figcaption class="row">
    <span class="caption grow clip">{language}</span>
    <CopyButton {text} />
  </figcaption>
  <Scroller label={t('ui-code')}><pre><Code {language} {text} /></pre></Scroller>
</figure>

<style>
  figure {
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--sunken);
  }

  figcaption {
    padding: 3px 4px 0 14px;
  }

  pre {
    width: max-content;
    padding: 0 14px 12px;
  }
</style>
