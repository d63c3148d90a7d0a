package dev.waybill.gitstate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import java.net.URLEncoder;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parsing alone: no address here is contacted. */
class GitAddressTest {
    private static final String PASSWORD = "hunter2";

    @ParameterizedTest
    @CsvSource({
        "git::https://h.invalid/vpc.git, https://h.invalid/vpc.git, ., ''",
        "git::https://h.invalid/n.git//modules/vpc?ref=v1.2.0, https://h.invalid/n.git, modules/vpc, v1.2.0",
        "https://h.invalid:8443/n//a/../b/?depth=1&ref=feature%2Fx, https://h.invalid:8443/n, b, feature/x",
        "git::https://me:hunter2@h.invalid/n.git?ref=v1+build, https://h.invalid/n.git, ., v1+build",
        "git::http://my_host:3000/n.git, http://my_host:3000/n.git, ., ''",
        "git::ssh://git@h.invalid:2222/o/n.git//x, ssh://git@h.invalid:2222/o/n.git, x, ''",
        "git@h.invalid:o/n.git//x/y?ref=main, git@h.invalid:o/n.git, x/y, main",
        "git::deploy@h.invalid:/srv/n.git, deploy@h.invalid:/srv/n.git, ., ''",
        "git::file:///srv/n.git//x, file:///srv/n.git, x, ''",
        "github.com/o/n//x?ref=v1, https://github.com/o/n.git, x, v1",
        "github.com/o/n.git/x/y, https://github.com/o/n.git, x/y, ''",
        "bitbucket.org/o/n, https://bitbucket.org/o/n.git, ., ''"
    })
    void readsTerraformsAddresses(String address, String url, String directory, String ref) {
        GitSource source = parse(address);

        assertThat(source.url()).isEqualTo(url);
        assertThat(source.directory()).isEqualTo(directory);
        assertThat(source.ref().orElse("")).isEqualTo(ref);
    }

    @ParameterizedTest
    @CsvSource({
        "s3::https://h.invalid/b.zip, only Git",
        "hashicorp/consul/aws, neither a URL nor an absolute path",
        "./modules/vpc, neither a URL nor an absolute path",
        "git::file://srv/n.git, relative path",
        "git::ftp://h.invalid/n.git, not supported",
        "git::ssh://git@h.invalid:o/n.git, malformed",
        "git::https://me:hunter2/x@h.invalid/n.git, malformed",
        "git::ssh://me:hunter2@h.invalid/n.git, only keys",
        "me:hunter2@h.invalid/n.git, neither a URL",
        "git::https://h.invalid/n.git//../x, outside the repository",
        "git::https://h.invalid/n.git?ref=v1//x, after the ref",
        "git::https://h.invalid/n.git?ref=a&ref=b, more than one",
        "git::https://h.invalid/n.git?ref=, empty ref",
        "git::https://h.invalid/n.git?ref=a..b, not a name",
        "git::https://h.invalid/n.git?ref=*, not a name",
        "git::https://h.invalid/n.git?branch=dev, branch",
        "git::ssh://h.invalid/n.git?sshkey=hunter2, GitCredentials.sshKey"
    })
    void refusesWithTheCauseAndWithoutTheSecret(String address, String words) {
        assertThatThrownBy(() -> parse(address))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining(PASSWORD)
                .hasNoCause();
    }

    @Test
    void anAddressMadeOfPartsGivesThosePartsBackAndSurvivesPrinting() {
        Random random = new Random(3);
        for (int round = 0; round < 2000; round++) {
            String url = pick(
                            random,
                            "https://h.invalid/",
                            "http://[::1]:8/",
                            "ssh://git@h.invalid:22/",
                            "git@h.invalid:",
                            "file:///",
                            "/")
                    + word(random, "ab-_")
                    + pick(random, "", ".git", "/c.git");
            String directory = random.nextBoolean() ? "." : word(random, "ab-@ é") + pick(random, "z", "/c.d");
            String ref = random.nextBoolean() ? "" : word(random, "ab+&%#=é") + pick(random, "", "/1.0");
            String address = pick(random, "git::", "")
                    + url.replace("https://", "https://me:" + PASSWORD + "@")
                    + (directory.equals(".") ? "" : "//" + directory)
                    + (ref.isEmpty() ? "" : "?ref=" + URLEncoder.encode(ref, UTF_8));

            for (GitSource source :
                    new GitSource[] {parse(address), parse(parse(address).toString())}) {
                assertThat(new String[] {
                            source.url(), source.directory(), source.ref().orElse("")
                        })
                        .as(address)
                        .containsExactly(url, directory, ref);
            }
        }
    }

    @Test
    void anyTextIsEitherReadOrRefusedClearly() {
        Random random = new Random(4);
        int read = 0;
        for (int round = 0; round < 20_000; round++) {
            StringBuilder address =
                    new StringBuilder(pick(random, "https://", "git::ssh://", "file://", "git@", "github.com/", ""));
            for (int piece = random.nextInt(8); piece > 0; piece--) {
                address.append(pick(
                        random, "/", "//", ":", "@", "?", "ref=", "&", "%", "..", "host", "22", "[", "]", " ", "\n",
                        "\0", "#"));
            }
            try {
                assertThat(parse(address.toString()).directory() + "/")
                        .doesNotStartWith("../")
                        .doesNotStartWith("/");
                read++;
            } catch (InvalidInputException e) {
                assertThat(e.getMessage()).doesNotContain("\n");
            }
        }
        assertThat(read).isGreaterThan(100);
    }

    private static GitSource parse(String address) {
        return GitSource.parse(address, GitAccess.anonymous());
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String word(Random random, String alphabet) {
        StringBuilder word = new StringBuilder("w");
        random.ints(random.nextInt(6), 0, alphabet.length()).forEach(index -> word.append(alphabet.charAt(index)));
        return word.toString();
    }
}
