package dev.waybill.tfe;

import static dev.waybill.tfe.StubApi.document;
import static dev.waybill.tfe.StubApi.refusal;
import static dev.waybill.tfe.StubApi.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorsTest {
    @RegisterExtension
    final StubApi stub = new StubApi();

    @ParameterizedTest
    @CsvSource({
        "400,Validation",
        "401,Unauthorized",
        "403,Forbidden",
        "404,NotFound",
        "409,Conflict",
        "412,Validation",
        "415,Response",
        "422,Validation",
        "500,Server",
        "501,Server"
    })
    void eachStatusHasItsKindAndKeepsTheServersWords(int status, String kind) {
        ResponseException failure = failureFor(refusal(status, "The server's own words"));

        assertThat(failure.getClass().getSimpleName()).isEqualTo(kind + "Exception");
        assertThat(failure.status()).isEqualTo(status);
        assertThat(failure.operation()).isEqualTo("GET /api/v2/workspaces/ws-1");
        assertThat(failure).hasMessageContainingAll(failure.operation(), "" + status, "The server's own words");
    }

    @Test
    void a404SaysThatItMayMeanNoPermission() {
        assertThat(failureFor(status(404))).hasMessageContaining("no permission");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'errors':[{'status':'422','title':'bad','detail':'Taken','source':{'pointer':'/name'}}]} | bad: Taken (/name)",
                "{'errors':[{'status':422,'title':'only a title'}]} | only a title",
                "{'errors':['plain text']} | plain text",
                "{'errors':'not a list'} | not a list",
                "{'errors':[{'detail':{'name':['taken']}},null,{}]} | taken"
            })
    void readsEveryShapeOfErrorBody(String body, String words) {
        ResponseException failure = failureFor(document(body).code(422));

        assertThat(failure).hasMessageContaining(words);
        assertThat(failure.errors()).singleElement().asString().contains(words);
    }

    @Test
    void anyBodyGivesAShortErrorOnOneLine() {
        TfeClient tfe = stub.client();
        Random random = new Random(4);
        List<String> parts = List.of(
                "{", "}", "[", "]", "\"errors\":", "\"x\"", "null", ",", "<b>", "<style>", "\n", "é".repeat(900));
        for (int i = 0; i < 40; i++) {
            stub.reply(status(400)
                    .body(random.ints(random.nextInt(12), 0, parts.size())
                            .mapToObj(parts::get)
                            .collect(Collectors.joining())));

            assertThat(catchThrowableOfType(ValidationException.class, tfe::ping)
                            .getMessage())
                    .hasSizeLessThan(2500)
                    .hasLineCount(1);
        }
    }

    @Test
    void aSignInPageThatClaimsSuccessIsAClearError() {
        assertThat(failureFor(status(200).addHeader("Content-Type", "text/html").body("<html>Sign in</html>")))
                .hasMessageContainingAll("200", "not JSON", "text/html", "proxy");
    }

    @Test
    void aReplyOfTheWrongShapeIsAClearError() {
        assertThat(failureFor(document("{'data':[]}"))).hasMessageContaining("an object under \"data\"");
    }

    @Test
    void anUnreadableReplyToAWriteMayHaveTakenEffect() {
        stub.reply(status(201).body("{"));

        assertThat(catchThrowableOfType(
                                TfeException.class, () -> stub.client().runs().create("ws-1"))
                        .mayHaveTakenEffect())
                .isTrue();
    }

    @Test
    void refusesAReplyOverTheLimitWhetherOrNotItsLengthIsStated() {
        TfeClient tfe = stub.client(builder -> builder.maxResponseBytes(10));
        stub.reply(
                status(200).body("x".repeat(11)),
                status(200).chunkedBody("x".repeat(11), 3),
                status(200).body("x".repeat(10)));

        assertThatThrownBy(tfe::ping).hasMessageContaining("maxResponseBytes");
        assertThatThrownBy(tfe::ping).hasMessageContaining("maxResponseBytes");
        assertThat(tfe.api().get("/ping").send().text()).hasSize(10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", "..", "a/b", "a b", "a\n"})
    void refusesAnIdThatCouldNameSomethingElse(String id) {
        assertThatThrownBy(() -> stub.client().workspaces().forceDelete(id)).isInstanceOf(InvalidInputException.class);
        assertThat(stub.requestCount()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"a?b#c, a%3Fb%23c", "%2e%2e, %252e%252e", "a\\b, a%5Cb"})
    void escapesAnyOtherId(String id, String escaped) {
        stub.reply(status(204));

        stub.client().workspaces().forceDelete(id);

        assertThat(stub.takeLine()).isEqualTo("DELETE /workspaces/" + escaped);
    }

    @Test
    void refusesARawRequestThatItCouldNotSendAsWritten() {
        Api api = stub.client().api();

        assertThatThrownBy(() -> api.get("/things?a=b")).hasMessageContaining("query()");
        assertThatThrownBy(() -> api.get("/things/{}")).hasMessageContaining("one id for each");
        assertThatThrownBy(() -> api.get("/things").body(Value.emptyMap())).hasMessageContaining("cannot have a body");
    }

    private ResponseException failureFor(MockResponse.Builder reply) {
        stub.reply(reply);
        TfeClient tfe = stub.client(builder -> builder.maxRetries(0));
        return catchThrowableOfType(
                ResponseException.class, () -> tfe.workspaces().read("ws-1"));
    }
}
