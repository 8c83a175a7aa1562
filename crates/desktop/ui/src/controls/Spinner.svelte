<!-- @component Says that something is under way. -->
<script lang="ts">
  import { t } from '../lib/words.svelte';
</script>

<span role="img" aria-label={t('ui-working')}></span>

<style>
  span {
    display: block;
    flex: none;
    width: 14px;
    height: 14px;
    margin: 1px;
    border: 1.5px solid var(--line-strong);
    border-top-color: var(--accent);
    border-radius: 50%;
    animation: turn 1s steps(12) infinite;
  }

  @keyframes turn {
    to {
      transform: rotate(1turn);
    }
  }
</style>
