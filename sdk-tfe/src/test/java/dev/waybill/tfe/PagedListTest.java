package dev.waybill.tfe;

import static dev.waybill.tfe.StubApi.page;
import static dev.waybill.tfe.StubApi.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.tfe.workspaces.Workspace;
import dev.waybill.tfe.workspaces.WorkspaceInclude;
import dev.waybill.tfe.workspaces.WorkspaceListOptions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PagedListTest {
    @RegisterExtension
    final StubApi stub = new StubApi();

    @Test
    void fetchesEachPageOnlyWhenItIsNeeded() {
        stub.reply(page(block(1, "2"), "a", "b"), page(block(2, "3"), "c"));
        PagedList<Workspace> list = stub.client().workspaces().list("acme");
        Stream<Workspace> stream = list.stream();
        assertThat(stub.requestCount()).isZero();

        assertThat(stream.limit(3).map(Workspace::id).toList()).containsExactly("a", "b", "c");

        assertThat(stub.requestCount()).isEqualTo(2);
        assertThat(stub.takeLine()).isEqualTo("GET /organizations/acme/workspaces?page[size]=100&page[number]=1");
        assertThat(stub.takeLine()).endsWith("page[number]=2");
    }

    @Test
    void aSinglePageHasItsPositionAndTotals() {
        stub.reply(
                page("'meta':{'pagination':{'current-page':3,'next-page':4,'total-pages':9,'total-count':42}}", "k"));

        Page<Workspace> third =
                stub.client().workspaces().list("acme").pageSize(5).page(3);

        assertThat(stub.takeLine()).endsWith("?page[size]=5&page[number]=3");
        assertThat(List.of(third.nextPage(), third.totalPages(), third.totalCount()))
                .map(Optional::orElseThrow)
                .containsExactly(4, 9, 42);
    }

    @Test
    void filtersAreEscapedAndGoWithEveryPage() {
        stub.reply(page(block(1, "2"), "a"), page(block(2, "null"), "b"));
        WorkspaceListOptions options = WorkspaceListOptions.builder()
                .search("a&b=c+d")
                .tagged("env", "prod")
                .tagged("pci")
                .include(WorkspaceInclude.PROJECT, WorkspaceInclude.CURRENT_RUN)
                .build();

        stub.client().workspaces().list("acme", options).toList();

        stub.take();
        RecordedRequest second = stub.take();
        assertThat(second.getTarget()).doesNotContain("[");
        assertThat(Stream.of(
                                "search[name]",
                                "filter[tagged][0][key]",
                                "filter[tagged][0][value]",
                                "filter[tagged][1][key]",
                                "include")
                        .map(second.getUrl()::queryParameter))
                .containsExactly("a&b=c+d", "env", "prod", "pci", "project,current_run");
    }

    @Test
    void anEmptyFilterIsRefusedSinceItWouldMatchEverything() {
        assertThatThrownBy(() -> WorkspaceListOptions.builder().projectId(""))
                .hasMessageContaining("everything would match");
        assertThatThrownBy(() -> WorkspaceListOptions.builder().tags()).hasMessageContaining("everything would match");
    }

    @Test
    void aServerThatIgnoresThePageNumberIsAnErrorAndNotALoop() {
        stub.reply(2, page(block(1, "2"), "a"));

        assertThatThrownBy(stub.client().workspaces().list("acme")::toList)
                .hasMessageContaining("page 2 was asked for");
    }

    @Test
    void aRawListFollowsACursor() {
        stub.reply(page("'meta':{'continuation':'in_2'}", "a"), page("'meta':{'continuation':null}", "b"));

        assertThat(stub.client()
                        .api()
                        .get("/organizations/{}/invoices", "acme")
                        .list()
                        .toList())
                .map(ApiObject::id)
                .containsExactly("a", "b");

        stub.take();
        assertThat(stub.takeLine()).endsWith("/invoices?cursor=in_2");
    }

    @Test
    void aRawPathMayLeaveTheApisPrefix() {
        stub.reply(status(200));

        stub.client().api().get("/api/meta/ip-ranges").send();

        assertThat(stub.take().getTarget()).isEqualTo("/api/meta/ip-ranges");
    }

    private static String block(int current, String next) {
        return "'meta':{'pagination':{'current-page':%d,'next-page':%s}}".formatted(current, next);
    }
}
