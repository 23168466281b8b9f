package dev.icebergudf.cli.site;

import static dev.icebergudf.cli.Workspace.scalar;
import static dev.icebergudf.cli.site.Sites.HOSTILE;
import static dev.icebergudf.cli.site.Sites.HOSTILE_NAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.testing.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** What the pages say, and what they must not. */
class SiteTest {
  private Workspace workspace;
  private Sites site;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
    site = new Sites(workspace);
  }

  @Test
  void aPageHasTheDocsSignatureExamplesAndBodies() throws IOException {
    workspace.write(
        "n/pad.yaml",
        """
        doc: "Pads `s`.\\n\\nOn the left."
        owner: text team
        tags: [a, b]
        deprecated: Use lpad.
        definitions:
          - parameters:
              - {name: s, type: varchar, doc: Any text}
              - {name: width, type: int, default: 3}
            returns: varchar
            sql: {spark: "lpad(s,  width)", trino: "lpad(s, width,\\n  ' ')"}
            tests:
              - {name: short, args: ["'a'"], expect: "'  a'"}
              - {args: ["'a'", -1], expect-error: {trino: length, spark: size}}
              - {args: [{spark: "1y"}, 1], expect: "'1'", user: ada}
        """);

    assertThat(site.write()).isEmpty();

    Document page = site.page("n.pad");
    assertThat(page.select(".lead p").eachText()).containsExactly("Pads s.", "On the left.");
    assertThat(page.select(".badge").eachText())
        .containsExactly("deprecated", "text team", "a", "b");
    assertThat(page.select(".notice").text()).isEqualTo("Deprecated. Use lpad.");
    assertThat(page.select(".signature").eachText())
        .containsExactly("pad(s string, width int = 3) → string");
    assertThat(page.select("dt, dd").eachText()).containsExactly("s", "Any text");
    assertThat(page.select(".examples li").eachText())
        .containsExactly(
            "short n.pad('a') ' a'",
            "in Trino n.pad('a', -1) an error: length",
            "in Spark n.pad('a', -1) an error: size",
            "in Spark · as the user ada n.pad(1y, 1) '1'");
    assertThat(page.select("figcaption").eachText()).containsExactly("Trino", "Spark");
    assertThat(page.select("figure code"))
        .map(Element::wholeText)
        .containsExactly("lpad(s, width,\n  ' ')", "lpad(s,  width)");
    assertThat(page.select("#history").text()).contains("not been published");
  }

  @Test
  void thePictureHasTheCallsOfEitherDialectAndNoLookAlikes() throws IOException {
    workspace.write("n/base.yaml", scalar("x"));
    workspace.write("n/middle.yaml", scalar("BASE(x) + length('top(x)') -- top(x)"));
    workspace.write("m/top.yaml", scalar("{trino: x, spark: n.middle(x)}"));
    workspace.write("m/broken.yaml", scalar("{trino: n.middle(x}"));

    assertThat(site.write()).singleElement().asString().contains("m.broken(int) does not parse");

    Document page = site.page("n.middle");
    for (String layout : List.of("svg.wide", "svg.narrow")) {
      assertThat(page.select(layout + " a").eachAttr("href"))
          .containsExactly("m-top.html", "n-base.html");
    }
    assertThat(page.select("figure a[href=n-base.html]").text()).isEqualTo("BASE");
    assertThat(page.select("#calls").text())
        .contains("1 caller and calls 1 function", "calls may be missing");
  }

  @Test
  void callersThatDoNotFitThePictureAreListed() throws IOException {
    workspace.write("n/base.yaml", scalar("x"));
    for (int i = 0; i < CallPicture.MAX_ROWS + 1; i++) {
      workspace.write("n/f" + i + ".yaml", scalar("{trino: base(x)}"));
    }
    site.write();

    Document page = site.page("n.base");
    assertThat(page.select("svg.wide a")).hasSize(CallPicture.MAX_ROWS - 1);
    assertThat(page.select("svg.wide .more").text()).isEqualTo("and 2 more");
    assertThat(page.select(".names a")).hasSize(CallPicture.MAX_ROWS + 1);
  }

  @Test
  void nothingOfASecureBodyIsInAnyFile() throws IOException {
    workspace.write("n/helper.yaml", scalar("x"));
    workspace.write("n/hidden.sql", "helper(x) + length('secret body')");
    workspace.write(
        "n/hidden.yaml",
        """
        secure: true
        setup: [SELECT 'secret row']
        definitions:
          - parameters: [{name: x, type: int}, {name: salt, type: string, default: "'secret default'"}]
            returns: int
            sql: {include: hidden.sql}
            assume: salt <> 'secret assumption'
            accept: [unused-parameter]
            tests: [{name: secret name, args: [1, "'secret argument'"], expect: "length('secret')"}]
        """);
    workspace.write(
        "n/open.yaml", "setup: [{include: hidden.yaml}, SELECT 'own row']\n" + scalar("hidden(x)"));
    workspace.publish("--message", "A message").succeeded();

    site.write();

    assertThat(site.files().values()).noneMatch(text -> text.contains("secret"));
    assertThat(site.fileOf("n.hidden")).content().doesNotContain("helper", "unused", "A message");
    assertThat(site.fileOf("n.helper"))
        .content()
        .doesNotContain("hidden")
        .contains("Calls from secure functions are not shown");
    assertThat(site.page("n.hidden").select(".signature").text())
        .isEqualTo("hidden(x int, salt string = …) → int");
    assertThat(site.page("n.hidden").select("svg.wide a").eachAttr("href"))
        .containsExactly("n-open.html");
    assertThat(site.page("n.open").text()).contains("own row", "A message");
  }

  @Test
  void theHistoryHasEachChangeWithItsDiff() throws IOException {
    workspace.publishScalar("n/f.yaml", "x + 1");
    workspace.write("n/f.yaml", scalar("x + 2"));
    workspace.publish("--author", "ada", "--message", "One more").succeeded();
    workspace.onStore("drop", "n.f").succeeded();
    workspace.onStore("rollback", "n.f").succeeded();

    site.docs("--store", workspace.store()).succeeded();

    Document page = site.page("n.f");
    assertThat(page.select(".history strong").eachText())
        .containsExactly("rollback", "drop", "publish", "publish");
    Element update = page.select(".history > li").get(2);
    assertThat(update.text()).contains("by ada", "One more", "version 1 -> 2");
    assertThat(update.select(".removed, .added").eachText()).containsExactly("-x + 1", "+x + 2");
  }

  @Test
  @EnabledIf("dev.icebergudf.testing.S3Server#isInstalled")
  void aStoreInS3GivesItsHistoryAndItsList() throws Exception {
    Workspace inS3 = new Workspace(workspace.root(), S3Server.use().newStore());
    inS3.publishScalar("n/f.yaml", "x + 1");

    site.docs("--store", inS3.location()).succeeded();

    assertThat(site.page("n.f").select(".added").text()).isEqualTo("+x + 1");
    assertThat(inS3.onStore("list", "--long").succeeded())
        .isEqualTo("n.f\n  (x int) returns int\n");
  }

  @Test
  void aLongOrAnImportedHistoryShowsItsLatestChanges() throws IOException {
    workspace.write("n/imported.json", Workspace.foreignMetadata());
    for (int i = 0; i < 22; i++) {
      workspace.publishScalar("n/f.yaml", "x + " + i);
    }

    site.docs("--store", workspace.store()).succeeded();

    Document page = site.page("n.f");
    assertThat(page.select(".history .removed").eachText())
        .hasSize(20)
        .startsWith("-x + 20")
        .endsWith("-x + 1");
    assertThat(page.text()).contains("2 earlier changes");
    assertThat(site.page("n.imported").select(".history strong").eachText())
        .containsExactly("publish", "import", "import");
  }

  @Test
  void noVersionUpToTheLastSecureOneIsShown() throws IOException {
    workspace.publishScalar("n/f.yaml", "x + length('secret one')");
    workspace.write("n/f.yaml", "secure: true\n" + scalar("x + length('secret one')"));
    workspace.publish("--message", "The secret stays").succeeded();
    workspace.write("n/f.yaml", scalar("x + length('secret two')"));
    assertNoSecret();

    workspace.onStore("drop", "n.f").succeeded();
    assertNoSecret();

    workspace.write("n/f.yaml", scalar("x + 1"));
    workspace.publish("--allow-exposure", "--message", "The secret is gone").succeeded();
    workspace.publishScalar("n/f.yaml", "x + 2");
    assertNoSecret();
    assertThat(site.page("n.f").select(".removed, .added").eachText())
        .containsExactly("-x + 1", "+x + 2");
  }

  @Test
  void aSourceThatTurnsSecureHidesItsOpenPast() throws IOException {
    workspace.publishScalar("n/f.yaml", "length('secret')");
    workspace.write("n/f.yaml", "secure: true\n" + scalar("length('secret')"));

    assertNoSecret();
  }

  @Test
  void aFunctionThatIsDamagedInTheStoreCountsAsSecure() throws IOException {
    workspace.write("n/g.yaml", scalar("x + 7"));
    workspace.publishScalar("n/f.yaml", "length('secret')");
    Files.writeString(workspace.currentFile("n.f"), "{");

    assertThat(site.docs("--store", workspace.store()).err())
        .contains("the history of n.f is cut short");
    assertNoSecret();
    assertThat(site.page("n.g").select(".added").text()).isEqualTo("+x + 7");
  }

  @Test
  void usersTextStaysText() throws IOException {
    site.publishHostile();
    workspace.write(
        "n/f.yaml", "doc: \"a\\u202eb\\e\\0\\ud800\"\ntags: [\"\\ud800\\n\"]\n" + scalar("x"));

    site.write();

    for (String text : site.files().values()) {
      Document page = Jsoup.parse(text);
      assertThat(page.select("#evil, img, body script, [onerror]")).isEmpty();
      assertThat(page.select("[href]:not([rel=icon]), [src]"))
          .map(each -> each.attr("href") + each.attr("src"))
          .allMatch(url -> url.matches("[\\w.-]+(\\?\\w+=[\\w.*%+-]+)?"))
          .allMatch(url -> Files.exists(site.folder().resolve(url.replaceFirst("\\?.*", ""))));
    }
    Document page = site.page(HOSTILE_NAME + "." + HOSTILE_NAME);
    assertThat(page.select("h1").text()).isEqualTo(HOSTILE_NAME + "." + HOSTILE_NAME);
    assertThat(page.select(".doc, .owner, .tag, dd, th").eachText())
        .hasSize(7)
        .containsOnly(HOSTILE);
    assertThat(site.page("n.f").select(".lead").text()).isEqualTo("a\\u202eb\\u001b\\u0000\\ud800");
  }

  private void assertNoSecret() throws IOException {
    site.docs("--store", workspace.store()).succeeded();
    assertThat(site.files().values()).noneMatch(text -> text.contains("secret"));
  }
}
