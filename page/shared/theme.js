// A classic script, so that it runs before the first paint and a dark page never flashes white.
{
  const system = matchMedia('(prefers-color-scheme: dark)');
  const apply = () => {
    let chosen = null;
    try {
      chosen = JSON.parse(localStorage.getItem('theme') ?? 'null');
    } catch {
      // Without storage, the system decides.
    }
    document.documentElement.dataset.theme = chosen ?? (system.matches ? 'dark' : 'light');
  };
  system.addEventListener('change', apply);
  apply();
}
