package dev.icebergudf.cli.site;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/**
 * A headless Chromium: the program that {@code CHROMIUM_BINARY} names, or else {@code chromium} on
 * the path. Its {@code chromedriver} must be on the path, since Selenium would download one.
 */
final class Browser {
  private static final String VARIABLE = "CHROMIUM_BINARY";

  private Browser() {}

  /** With the variable set, a missing browser is a failure, and no reason to skip a test. */
  static boolean isExpected() {
    return named().isPresent()
        || (onPath("chromium").isPresent() && onPath("chromedriver").isPresent());
  }

  static ChromeDriver start(Path profile) {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(named().or(() -> onPath("chromium")).orElseThrow())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                // No name resolves, so the browser reaches no other machine whatever a page does.
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + profile);
    if (System.getProperty("user.name").equals("root")) {
      // Chromium does not start as root with its sandbox.
      options.addArguments("--no-sandbox");
    }
    options.setCapability(
        "goog:loggingPrefs", Map.of(LogType.PERFORMANCE, "ALL", LogType.BROWSER, "ALL"));
    File driver =
        onPath("chromedriver")
            .orElseThrow(() -> new IllegalStateException("chromedriver is not on the path"));
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(driver).build(), options);
  }

  /** The address of each request that pages have begun since the last call. */
  static List<String> requests(ChromeDriver browser) throws JsonProcessingException {
    List<String> urls = new ArrayList<>();
    ObjectMapper json = new ObjectMapper();
    for (LogEntry entry : browser.manage().logs().get(LogType.PERFORMANCE)) {
      JsonNode event = json.readTree(entry.getMessage()).path("message");
      if (event.path("method").asText().equals("Network.requestWillBeSent")) {
        urls.add(event.at("/params/request/url").asText());
      }
    }
    return urls;
  }

  /** What the console has got since the last call: errors of scripts, and refused loads. */
  static List<LogEntry> console(ChromeDriver browser) {
    return browser.manage().logs().get(LogType.BROWSER).getAll();
  }

  private static Optional<File> named() {
    return Optional.ofNullable(System.getenv(VARIABLE))
        .filter(path -> !path.isEmpty())
        .map(File::new);
  }

  private static Optional<File> onPath(String program) {
    return Splitter.on(File.pathSeparator)
        .splitToStream(System.getenv("PATH"))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .map(Path::toFile)
        .findFirst();
  }
}
