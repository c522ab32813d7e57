//! How long a browser may keep the page's files.

use crate::client::RunningSite;

#[tokio::test]
async fn a_file_is_kept_for_good_only_under_its_own_version() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let page = site.get("/").await;
    assert!(page.head.contains("cache-control: no-store"), "{}", page.head);
    let folder = page.body.split(['/', '"']).find(|part| part.starts_with("assets-")).unwrap();

    for (folder, file, status, caching) in [
        (folder, "bundle/main.js", 200, "max-age=31536000, immutable"),
        (folder, "shared/dom.js", 404, "no-store"),
        ("assets", "bundle/main.js", 200, "no-cache"),
        ("assets-0123456789abcdef", "bundle/main.js", 410, "no-store"),
    ] {
        let answer = site.get(&format!("/{folder}/{file}")).await;
        assert_eq!(answer.status, status, "{folder}/{file}");
        assert!(answer.head.contains(&format!("cache-control: {caching}\r")), "{}", answer.head);
    }
}
