package dev.waybill.tfe.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.tfe.TfeClient;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding the address and the token. No request is made. */
class ConventionsTest {
    private static final HttpUrl HOST = HttpUrl.get("https://my-tfe.example.com");

    @TempDir
    Path home;

    @Test
    void theAddressIsTheBuildersThenTfeAddressThenTfeHostname() {
        Map<String, String> both = Map.of("TFE_ADDRESS", "https://a.example:8443/api/v2/", "TFE_HOSTNAME", "b.example");

        assertThat(Addresses.resolve(URI.create("https://c.example"), both, false))
                .hasToString("https://c.example/");
        assertThat(Addresses.resolve(null, both, false)).hasToString("https://a.example:8443/api/v2/");
        assertThat(Addresses.resolve(null, Map.of("TFE_ADDRESS", " ", "TFE_HOSTNAME", "b.example\n"), false))
                .hasToString("https://b.example/");
        assertThat(Addresses.resolve(null, Map.of(), false)).hasToString("https://app.terraform.io/");
    }

    @ParameterizedTest
    @CsvSource({
        "TFE_ADDRESS, tfe.example, not an HTTP",
        "TFE_ADDRESS, https://tfe.example/?a=b, has a query",
        "TFE_ADDRESS, https://me:hunter2@tfe.example, credentials",
        "TFE_ADDRESS, http://tfe.example, allowPlainHttp",
        "TFE_ADDRESS, http://127.0.0.1.example, allowPlainHttp",
        "TFE_HOSTNAME, https://tfe.example, bare host"
    })
    void refusesAnUnusableAddress(String variable, String address, String cause) {
        assertThatThrownBy(() -> Addresses.resolve(null, Map.of(variable, address), false))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(variable, cause)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void plainHttpBeyondThisMachineIsAChoice() {
        assertThat(Addresses.resolve(URI.create("http://tfe.example"), Map.of(), true))
                .hasToString("http://tfe.example/");
    }

    @Test
    void theTokenIsTfeTokenThenTheHostsVariableThenTheFile() throws IOException {
        saveCredentials(
                "\uFEFF{\r\n\"credentials\": {\"other.example\": {\"token\": \"no\"}, \"My-TFE.example.com\": {\"token\": \"file\"}}}");
        Map<String, String> environment = new HashMap<>(
                Map.of("HOME", home.toString(), "TFE_TOKEN", "general\n", "TF_TOKEN_my__tfe_example_com", "host"));

        assertThat(Tokens.resolve(HOST, environment).reveal()).isEqualTo("general");
        environment.put("TFE_TOKEN", "");
        assertThat(Tokens.resolve(HOST, environment).reveal()).isEqualTo("host");
        environment.remove("TF_TOKEN_my__tfe_example_com");
        assertThat(Tokens.resolve(HOST, environment).reveal()).isEqualTo("file");
    }

    @ParameterizedTest
    @CsvSource({
        "my-tfe.example.com, TF_TOKEN_MY__TFE_EXAMPLE_COM",
        "my-tfe.example.com, TF_TOKEN_my-tfe.example.com",
        "café.example, TF_TOKEN_xn____caf__dma_example",
        "xn--caf-dma.example, TF_TOKEN_café_example",
        "tfe.example:8443, TF_TOKEN_tfe_example:8443"
    })
    void aHostsVariableHasManySpellings(String host, String variable) {
        assertThat(Tokens.resolve(HttpUrl.get("https://" + host), Map.of(variable, "t", "TF_TOKEN_not a host", "no"))
                        .reveal())
                .isEqualTo("t");
    }

    @Test
    void anotherHostsTokenIsNeverTaken() {
        Map<String, String> environment = Map.of(
                "TF_TOKEN_example_com", "no", "TF_TOKEN_my__tfe_example_com:8443", "no", "HOME", home.toString());

        assertThatThrownBy(() -> TfeClient.builder()
                        .address(HOST.uri())
                        .environment(environment)
                        .build())
                .hasMessageContainingAll("no token for my-tfe.example.com", "TF_TOKEN_my__tfe_example_com");
    }

    @Test
    void aBrokenFileOrTokenIsNamedButNotQuoted() throws IOException {
        saveCredentials("{\"credentials\": hunter2");

        assertThatThrownBy(() -> Tokens.resolve(HOST, Map.of("HOME", home.toString())))
                .hasMessageContaining("credentials.tfrc.json")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> TfeClient.builder().token(Secret.of("Bearer hunter2")))
                .hasMessageContaining("space")
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "credentials \"my-tfe.example.com\" {\n  token = \"rc\"\n}",
                "\uFEFF# mine\r\ncredentials \"My-TFE.example.com\" { // work\r\n\ttoken=\"rc\"\r\n}\r\n",
                "/* credentials \"my-tfe.example.com\" { token = \"old\" } */ credentials \"my-tfe.example.com\" { token = \"rc\" }",
                "credentials \"other.example\" { token = \"no\" }\ncredentials \"my-tfe.example.com\" { token = \"rc\" }\nhost \"my-tfe.example.com\" { token = \"no\" }",
                "plugin_cache_dir = \"C:\\\\a#b\"\ndisable_checkpoint = true\nprovider_installation {\n direct { exclude = [\"a/*/*\", \"b\"] }\n}\ncredentials \"my-tfe.example.com\" { token = \"rc\" }",
                "note = <<EOT\n\"} {\nEOT\ncredentials = { \"my-tfe.example.com\" = { token = \"rc\" } }",
                "{\"credentials\": {\"my-tfe.example.com\": {\"token\": \"rc\"}}}"
            })
    void readsTheHostsBlockInTerraformrc(String text) throws IOException {
        Files.writeString(home.resolve(".terraformrc"), text);

        assertThat(Tokens.resolve(HOST, Map.of("HOME", home.toString())).reveal())
                .isEqualTo("rc");
    }

    @Test
    void theNamedConfigurationReplacesTerraformrcAndLoginsFileBeatsBoth() throws IOException {
        String block = "credentials \"my-tfe.example.com\" { token = \"%s\" }";
        Files.writeString(home.resolve(".terraformrc"), block.formatted("rc"));
        Path named = Files.writeString(home.resolve("other.tfrc"), block.formatted("named"));
        Map<String, String> environment = Map.of("HOME", home.toString(), "TF_CLI_CONFIG_FILE", named.toString());

        assertThat(Tokens.resolve(HOST, environment).reveal()).isEqualTo("named");
        saveCredentials("{\"credentials\": {\"my-tfe.example.com\": {\"token\": \"file\"}}}");
        assertThat(Tokens.resolve(HOST, environment).reveal()).isEqualTo("file");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "token = \"hunter2 }",
                "token = hunter2 }",
                "token = \"hunter2\"",
                "token = \"hunter2\" } }",
                "token = \u201chunter2\u201d }"
            })
    void aBrokenTerraformrcIsNamedButNotQuoted(String rest) throws IOException {
        Files.writeString(home.resolve(".terraformrc"), "credentials \"my-tfe.example.com\" {\n" + rest);

        assertThatThrownBy(() -> Tokens.resolve(HOST, Map.of("HOME", home.toString())))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(".terraformrc at line 2")
                .hasMessageNotContaining("hunter2");
    }

    private void saveCredentials(String text) throws IOException {
        Files.writeString(Files.createDirectory(home.resolve(".terraform.d")).resolve("credentials.tfrc.json"), text);
    }
}
