package dev.icebergudf.cli.site;

import static dev.icebergudf.cli.Workspace.scalar;
import static dev.icebergudf.cli.site.Sites.HOSTILE;
import static dev.icebergudf.cli.site.Sites.HOSTILE_NAME;
import static dev.icebergudf.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

/** The site in Chromium, opened from its files. */
@Tag("slow")
@EnabledIf("dev.icebergudf.cli.site.Browser#isExpected")
class SiteInBrowserTest {
  private static final int CALLERS = 50;

  private static Sites site;
  private static ChromeDriver browser;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    Workspace workspace = new Workspace(folder);
    site = new Sites(workspace);
    workspace.write("fin/rate.yaml", "doc: Für alle Länder.\nowner: tax team\n" + scalar("19"));
    workspace.write(
        "fin/vat.yaml",
        "doc: Adds the rate.\nowner: tax\ntags: [eu, money]\n"
            + scalar("{trino: x * rate(x), spark: rate(x) * x}"));
    workspace.write("fin/vat_free.yaml", "tags: [money]\n" + scalar("x"));
    for (int i = 0; i < CALLERS; i++) {
      workspace.write(
          "report/a_caller_with_a_long_name_in_region_" + i + ".yaml", scalar("fin.vat(x)"));
    }
    site.publishHostile();
    site.write();
    browser = Browser.start(folder.resolve("profile"));
    browser.get("about:blank");
    Browser.requests(browser);
    Browser.console(browser);
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  @BeforeEach
  void openTheIndex() {
    setWidth(1280);
    open(Site.indexIn(site.folder()));
  }

  @AfterEach
  void nothingFailedAndNothingWasAskedOfAnotherPlace() throws IOException {
    assertThat(Browser.console(browser)).isEmpty();
    assertThat(Browser.requests(browser))
        .anyMatch(url -> url.endsWith("/site.css"))
        .allMatch(url -> url.startsWith(site.folder().toUri().toString()) || url.equals("data:,"));
  }

  @ParameterizedTest
  @CsvSource({
    "fin.VAT, vat vat_free",
    "rate, rate vat",
    "lander fur, rate",
    "money eu, vat",
    "nothing, ''"
  })
  void aSearchLeavesTheFunctionsThatHaveEveryWord(String query, String names) {
    find("[name=q]").sendKeys(query);

    assertThat(String.join(" ", shown())).isEqualTo(names);
    assertThat(find("h1").getText()).startsWith(shown().size() + " of ");
  }

  @Test
  void enterOpensTheFunctionOfThatNameAndTheWayBackKeepsTheSearch() throws Exception {
    find("body").sendKeys("/");
    browser.switchTo().activeElement().sendKeys("vat", Keys.ENTER);
    awaitTitle("fin.vat");

    browser.navigate().back();

    assertThat(shown()).containsExactly("vat", "vat_free");
  }

  @Test
  void filtersTakeWholeValuesAndAddUp() {
    find("[name=tag] option[value=money]").click();
    assertThat(shown()).containsExactly("vat", "vat_free");
    find("[name=owner] option[value=tax]").click();
    assertThat(shown()).containsExactly("vat");
    find("[name=tag] option[value='']").click();
    assertThat(shown()).containsExactly("vat");
  }

  @Test
  void linksLeadThroughBodiesPicturesLabelsAndTheSearchBox() throws Exception {
    click("a[href='fin-vat.html']", "fin.vat");
    click("figure a", "fin.rate");
    click("svg.wide a", "fin.vat");
    click(".badge.tag", "Functions");
    assertThat(shown()).containsExactly("vat");

    click("a[href='fin-vat.html']", "fin.vat");
    find("[name=q]").sendKeys("free", Keys.ENTER);
    awaitTitle("Functions");
    assertThat(shown()).containsExactly("vat_free");
  }

  @Test
  void hostileTextIsShownAndFoundAsText() throws Exception {
    String name = HOSTILE_NAME + "." + HOSTILE_NAME;
    find("[name=q]").sendKeys(HOSTILE);
    assertThat(shown()).containsExactly(HOSTILE_NAME);
    assertThat(browser.findElements(By.cssSelector("#evil, img"))).isEmpty();

    click("li:not([hidden]) a.name", name);
    assertThat(find(".lead").getText()).isEqualTo(HOSTILE);
    assertThat(browser.findElements(By.cssSelector("#evil, img"))).isEmpty();

    click("svg.wide a", HOSTILE_NAME + ".plain");
    click("svg.wide a", name);
    click(".badge.owner", "Functions");
    assertThat(shown()).containsExactly(HOSTILE_NAME);
  }

  @ParameterizedTest
  @ValueSource(ints = {1280, 360})
  void pagesFitTheScreenAndEveryCallerCanBeRead(int width) {
    setWidth(width);
    for (Path page :
        List.of(
            Site.indexIn(site.folder()),
            site.fileOf(HOSTILE_NAME + "." + HOSTILE_NAME),
            site.fileOf("fin.vat"))) {
      open(page);
      assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
          .as("%s", page)
          .isLessThanOrEqualTo(width);
    }

    List<WebElement> bodies = browser.findElements(By.tagName("figure"));
    assertThat(bodies.get(0).getRect().y == bodies.get(1).getRect().y).isEqualTo(width > 1000);
    Object readable =
        browser.executeScript(
            """
            return [...document.querySelectorAll('svg a')].filter((link) => {
              const box = link.querySelector('rect').getBoundingClientRect();
              const text = link.querySelector('text').getBoundingClientRect();
              return text.height >= 11 && text.right <= box.right;
            }).length;
            """);
    assertThat(readable).isEqualTo(CALLERS + 1L);
  }

  private static void open(Path page) {
    browser.get(page.toUri().toString());
  }

  private static void setWidth(int width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static void click(String selector, String nextTitle) throws Exception {
    find(selector).click();
    awaitTitle(nextTitle);
  }

  private static void awaitTitle(String title) throws Exception {
    eventually(
        () ->
            assertThat(
                    browser.executeScript(
                        "return document.readyState === 'complete' && document.title"))
                .isEqualTo(title));
  }

  private static List<String> shown() {
    List<?> names =
        (List<?>)
            browser.executeScript(
                "return [...document.querySelectorAll('a.name')].filter((a) => a.checkVisibility()).map((a) => a.textContent)");
    return names.stream().map(Object::toString).toList();
  }
}
