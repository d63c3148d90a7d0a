{{- /* Not in crds/, from where Helm would never upgrade ours, and might apply them over upstream's. */}}
{{- $files := list }}
{{- if .Values.crds.install }}{{ $files = append $files "files/crds.yaml" }}{{ end }}
{{- if .Values.crds.gitRepository }}{{ $files = append $files "files/gitrepository-crd.yaml" }}{{ end }}
{{- range $file := $files }}
{{- range regexSplit "(?m)^---\\s*$" ($.Files.Get $file) -1 }}
{{- $crd := fromYaml . }}
{{- with $crd.Error }}{{ fail (printf "%s: %s" $file .) }}{{ end }}
{{- if $crd }}
{{- $installed := lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" $crd.metadata.name }}
{{- $marks := dig "metadata" "annotations" dict $installed }}
{{- $ours := and (eq (get $marks "meta.helm.sh/release-name") $.Release.Name) (eq (get $marks "meta.helm.sh/release-namespace") $.Release.Namespace) }}
{{- if or (not $installed) $ours }}
---
{{- /* Deleting a CRD deletes its objects, and some of those destroy their resources as they go. */}}
{{ merge $crd (dict "metadata" (dict "annotations" (dict "helm.sh/resource-policy" "keep" "argocd.argoproj.io/sync-options" "Delete=false,Prune=false"))) | toYaml }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
