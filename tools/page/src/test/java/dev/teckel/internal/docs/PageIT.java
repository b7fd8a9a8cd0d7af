package dev.teckel.internal.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** The page in Chromium, which must be on the {@code PATH} with its driver. */
@Timeout(300)
class PageIT {
  @TempDir static Path folder;
  private static ChromeDriver browser;

  @BeforeAll
  static void writePageAndStartBrowser() throws IOException {
    Site site = new Site(folder);
    assertThat(site.call("run", "p.yaml", "--report", "run.json")).as(site.said()).isZero();
    assertThat(site.call("docs", "p.yaml", "--report", "run.json")).as(site.said()).isZero();
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(program("chromium"))
            .addArguments(
                "--headless",
                "--window-size=1400,900",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.WARNING);
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(program("chromedriver"))
                .build(),
            options);
    browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(20));
  }

  private static File program(String name) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(directory -> new File(directory, name))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError("`" + name + "` is not on the PATH"));
  }

  @AfterAll
  static void stopBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  @BeforeEach
  void open() {
    browser.get("about:blank");
    browser.get(folder.resolve("p.html").toUri().toString());
  }

  /**
   * The policy reports here anything that it stops, so this also shows that nothing was fetched.
   */
  @AfterEach
  void theConsoleIsEmpty() {
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static List<String> ids(String selector) {
    return browser.findElements(By.cssSelector(selector)).stream()
        .map(box -> box.getDomAttribute("data-id"))
        .toList();
  }

  /** Clicks a box, and waits until it is the current one. */
  private static String select(String id) {
    find("#graph [data-id='" + id + "']").click();
    find("#graph [data-id='" + id + "'][aria-current]");
    return details();
  }

  private static String details() {
    return find("#details").getText().replace('\n', ' ');
  }

  @Test
  void boxesDoNotOverlapAndFollowWhatTheyRead() {
    List<Rectangle> boxes =
        browser.findElements(By.cssSelector("#graph .frame")).stream()
            .map(WebElement::getRect)
            .toList();
    assertThat(boxes)
        .hasSize(7)
        .allSatisfy(
            one ->
                assertThat(boxes)
                    .filteredOn(
                        other ->
                            one.x < other.x + other.width
                                && other.x < one.x + one.width
                                && one.y < other.y + other.height
                                && other.y < one.y + one.height)
                    .hasSize(1));
    assertThat(
            Stream.of("t", "kept", "totals", "exposure:1")
                .map(id -> find("#graph [data-id='" + id + "']").getRect().x)
                .toList())
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void anAssetShowsItsColumnsTagsChecksAndRows() {
    assertThat(select("totals"))
        .contains("finance", "2 rows", "total long from kept.amount", "sum(amount) as total");
    assertThat(select("kept"))
        .contains("amount long In kroner.", "pass id is unique", "warn amount ≥ 0", "1 row failed");
    assertThat(select("later")).contains("Not known: input `later` is not on this machine");
    assertThat(find("#run").getText()).contains("succeeded", "1 of 2 checks passed");
  }

  @Test
  void aColumnLightsItsLineageAndHasAnAddress() {
    select("kept");
    browser.findElement(By.linkText("amount")).click();
    find("#details tr[aria-current]");
    browser.navigate().refresh();
    assertThat(ids("#graph a:not(.dim)"))
        .containsExactly("t", "kept", "totals", "output:1", "exposure:1");
    assertThat(details()).contains("totals.total aggregated", "totals.json, board");
  }

  @Test
  void aColumnShowsTheChecksOfLaterAssets() {
    select("t");
    browser.findElement(By.linkText("amount")).click();
    find("#details tr[aria-current]");
    assertThat(details()).contains("kept: amount ≥ 0").doesNotContain("id is unique");
  }

  @Test
  void searchFindsColumnsAndTags() {
    new Actions(browser).sendKeys("/").sendKeys("FINANCE").perform();
    assertThat(ids("#graph a:not(.dim)")).containsExactly("totals", "output:1");
    find("#search").clear();
    find("#search").sendKeys("kroner", Keys.ENTER);
    assertThat(find("#details tr[aria-current]").getText()).isEqualTo("amount long In kroner.");
    find("#search").sendKeys("zzz");
    assertThat(find("#list").getText()).isEqualTo("Nothing matches.");
  }

  @Test
  void draggingMovesTheGraphAndSelectsNothing() {
    WebElement box = find("#graph [data-id='kept']");
    int before = box.getRect().x;
    new Actions(browser).dragAndDropBy(box, 60, 0).perform();
    assertThat(box.getRect().x).isEqualTo(before + 60);
    assertThat(browser.getCurrentUrl()).doesNotContain("#");
  }

  @Test
  void whatThePipelineSaysStaysText() {
    assertThat(browser.getTitle()).isEqualTo(Site.MARKUP);
    assertThat(
            browser.executeScript("return document.querySelectorAll('[href^=javascript]').length"))
        .isEqualTo(0L);
    assertThat(select("totals")).contains(Site.MARKUP, "<i>", "<b>city</b>");
    assertThat(browser.executeScript("return document.querySelectorAll('img, b, i').length"))
        .isEqualTo(0L);
    select("exposure:1");
    assertThat(find("#details a[rel]").getDomAttribute("href"))
        .isEqualTo("https://example.com/board");
  }
}
